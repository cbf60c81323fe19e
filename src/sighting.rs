//! What a camera tracker reports. Places are in its frame: 0 to 1, with y down.

use serde::{Deserialize, Serialize};

/// Each numbers its people by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tracker {
    Tsps,
    Blobs,
    Cursors,
}

/// A skeleton's joints in COCO order, where they were seen.
pub type Keypoints = [Option<[f32; 2]>; 17];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Contour(Vec<[f32; 2]>),
    Point([f32; 2]),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sighting {
    /// A tracker is there, whether or not it sees anybody.
    Watching,
    /// The width of the skeletons' camera, over its height.
    Camera {
        aspect: f32,
    },
    Seen {
        tracker: Tracker,
        id: i32,
        shape: Shape,
    },
    Left {
        tracker: Tracker,
        id: i32,
    },
    /// Whoever this tracker does not list has left.
    Alive {
        tracker: Tracker,
        ids: Vec<i32>,
    },
    Skeletons(Vec<Keypoints>),
}
