//! What camera trackers send: TSPS contours, TUIO blobs and cursors, and the skeletons of PoseOSC,
//! VisionOSC and MediaPipe.

use std::f32::consts::TAU;

use glam::Vec2;
use rosc::{OscMessage, OscType};

use super::{Fault, Outcome, number, text};
use crate::input::Input;
use crate::sighting::{Keypoints, Shape, Sighting, Tracker};

/// A longer contour is simplified to this many corners.
const MAX_CORNERS: usize = 96;
/// Ids and skeletons in one message beyond these are dropped.
const MAX_IDS: usize = 256;
const MAX_SKELETONS: usize = 8;
/// Poses and joints that score lower are guesses.
const LEAST_SCORE: f32 = 0.2;
/// MediaPipe places every landmark, and means those that are less visible than this as guesses.
const LEAST_VISIBILITY: f32 = 0.5;
/// TUIO does not state its frame's shape, and a blob's angle depends on it.
const ASSUMED_ASPECT: f32 = 16.0 / 9.0;

/// `None` if the address is no tracker's.
pub fn interpret(message: &OscMessage) -> Option<Outcome> {
    let arguments = &message.args[..];
    let sighting = match message.addr.trim_end_matches('/') {
        "/TSPS/personEntered" | "/TSPS/personUpdated" => person(arguments),
        "/TSPS/personWillLeave" => {
            id(arguments.first()).map(|id| Sighting::Left { tracker: Tracker::Tsps, id })
        }
        "/TSPS/scene" => Some(Sighting::Watching),
        "/tuio/2Dblb" => tuio(Tracker::Blobs, arguments),
        "/tuio/2Dcur" => tuio(Tracker::Cursors, arguments),
        "/mediapipe/pose" => landmarks(arguments),
        "/poses/arr" => {
            let inputs = skeletons(arguments).map(|sightings| sightings.map(Input::Tracker).into());
            return Some(inputs.ok_or(Fault::BadArguments));
        }
        _ => return None,
    };
    Some(sighting.map(|sighting| vec![Input::Tracker(sighting)]).ok_or(Fault::BadArguments))
}

fn id(argument: Option<&OscType>) -> Option<i32> {
    match *argument? {
        OscType::Int(id) => Some(id),
        OscType::Long(id) => Some(id as i32),
        ref other => number(other).map(|id| id as i32),
    }
}

fn pair(arguments: &[OscType], first: usize) -> Option<Vec2> {
    Some(Vec2::new(number(arguments.get(first)?)?, number(arguments.get(first + 1)?)?))
}

/// Far outside the frame is as good as infinitely far, and keeps all later sums finite.
fn tamed(place: Vec2) -> [f32; 2] {
    place.map(|value| value.max(-8.0)).min(Vec2::splat(8.0)).to_array()
}

/// The contour if there is one, else the bounding box, else the centroid.
fn person(arguments: &[OscType]) -> Option<Sighting> {
    // Where each starts among a TSPS person's arguments.
    const CENTROID: usize = 3;
    const BOX_CORNER: usize = 8;
    const BOX_SIZE: usize = 10;
    const CONTOUR: usize = 20;
    let corners = (CONTOUR..arguments.len()).step_by(2).filter_map(|first| pair(arguments, first));
    let corners: Vec<[f32; 2]> = corners.map(tamed).collect();
    let shape = match (pair(arguments, BOX_CORNER), pair(arguments, BOX_SIZE)) {
        _ if corners.len() >= 3 => Shape::Contour(simplified(&corners)),
        (Some(corner), Some(size)) if size.min_element() > 0.0 => {
            let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
            Shape::Contour(corners.map(|share| tamed(corner + size * share)).into())
        }
        _ => Shape::Point(tamed(pair(arguments, CENTROID)?)),
    };
    Some(Sighting::Seen { tracker: Tracker::Tsps, id: id(arguments.first())?, shape })
}

/// Drops the corners that add the least area (Visvalingam), after thinning a very long line evenly.
fn simplified(corners: &[[f32; 2]]) -> Vec<[f32; 2]> {
    let stride = corners.len().div_ceil(4 * MAX_CORNERS);
    let mut corners: Vec<[f32; 2]> = corners.iter().copied().step_by(stride).collect();
    let area = |corners: &[[f32; 2]], index: usize| {
        let count = corners.len();
        let [before, here, after] =
            [count - 1, 0, 1].map(|step| Vec2::from(corners[(index + step) % count]));
        (here - before).perp_dot(after - here).abs()
    };
    let mut areas: Vec<f32> = (0..corners.len()).map(|index| area(&corners, index)).collect();
    while corners.len() > MAX_CORNERS {
        let least = (0..areas.len()).min_by(|&a, &b| areas[a].total_cmp(&areas[b])).unwrap_or(0);
        corners.remove(least);
        areas.remove(least);
        for neighbour in [least + corners.len() - 1, least].map(|index| index % corners.len()) {
            areas[neighbour] = area(&corners, neighbour);
        }
    }
    corners
}

fn tuio(tracker: Tracker, arguments: &[OscType]) -> Option<Sighting> {
    let (command, arguments) = arguments.split_first()?;
    match text(command)? {
        "source" | "fseq" => Some(Sighting::Watching),
        "alive" => {
            let ids = arguments.iter().take(MAX_IDS).map(|argument| id(Some(argument)));
            Some(Sighting::Alive { tracker, ids: ids.collect::<Option<_>>()? })
        }
        "set" => {
            let centre = pair(arguments, 1)?;
            let shape = match tracker {
                Tracker::Blobs => ellipse(centre, number(arguments.get(3)?)?, pair(arguments, 4)?),
                _ => Shape::Point(tamed(centre)),
            };
            Some(Sighting::Seen { tracker, id: id(arguments.first())?, shape })
        }
        _ => None,
    }
}

fn ellipse(centre: Vec2, angle: f32, size: Vec2) -> Shape {
    let (turn, square) = (Vec2::from_angle(angle), Vec2::new(ASSUMED_ASPECT, 1.0));
    let corner = |corner: u8| {
        let upright = Vec2::from_angle(f32::from(corner) * TAU / 32.0) * size * square / 2.0;
        tamed(centre + turn.rotate(upright) / square)
    };
    Shape::Contour((0..32).map(corner).collect())
}

/// The camera's shape, and whom it sees.
fn skeletons(arguments: &[OscType]) -> Option<[Sighting; 2]> {
    const NUMBERS_IN_A_POSE: usize = 1 + 17 * 3;
    let frame = pair(arguments, 0).filter(|frame| frame.min_element() >= 1.0)?;
    let count = usize::try_from(id(arguments.get(2))?).ok()?;
    let poses =
        arguments[3..].get(..count.checked_mul(NUMBERS_IN_A_POSE)?)?.chunks(NUMBERS_IN_A_POSE);
    let sure = |score: &OscType| number(score).is_some_and(|score| score >= LEAST_SCORE);
    let keypoints = |pose: &[OscType]| -> Keypoints {
        std::array::from_fn(|joint| {
            let place = pair(pose, 1 + 3 * joint).filter(|_| sure(&pose[3 + 3 * joint]))?;
            Some(tamed(place / frame))
        })
    };
    let skeletons = poses.filter(|pose| sure(&pose[0])).take(MAX_SKELETONS).map(keypoints);
    Some([Sighting::Camera { aspect: frame.x / frame.y }, Sighting::Skeletons(skeletons.collect())])
}

/// A count of poses, then x, y, z and visibility for each of a pose's landmarks.
fn landmarks(arguments: &[OscType]) -> Option<Sighting> {
    /// Where each of [`Keypoints`] is among MediaPipe's.
    const LANDMARKS: [usize; 17] = [0, 2, 5, 7, 8, 11, 12, 13, 14, 15, 16, 23, 24, 25, 26, 27, 28];
    let (count, numbers) = (usize::try_from(id(arguments.first())?).ok()?, &arguments[1..]);
    // Its upper-body model stops at the hips.
    let fits = |length: &usize| count.checked_mul(*length) == Some(numbers.len());
    let length = [33 * 4, 25 * 4].into_iter().find(fits)?;
    let keypoints = |pose: &[OscType]| {
        LANDMARKS.map(|landmark| {
            let visibility = number(pose.get(4 * landmark + 3)?)?;
            pair(pose, 4 * landmark).filter(|_| visibility >= LEAST_VISIBILITY).map(tamed)
        })
    };
    Some(Sighting::Skeletons(numbers.chunks(length).take(MAX_SKELETONS).map(keypoints).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heard(address: &str, word: Option<&str>, numbers: &[f32]) -> Result<Sighting, Fault> {
        let args =
            word.map(OscType::from).into_iter().chain(numbers.iter().map(|&value| value.into()));
        match &interpret(&OscMessage { addr: address.into(), args: args.collect() }).unwrap()?[..] {
            [.., Input::Tracker(sighting)] => Ok(sighting.clone()),
            other => panic!("{other:?}"),
        }
    }

    fn corners(sighting: Result<Sighting, Fault>) -> Vec<[f32; 2]> {
        match sighting {
            Ok(Sighting::Seen { shape: Shape::Contour(corners), .. }) => corners,
            other => panic!("{other:?}"),
        }
    }

    fn tsps(contour: &[f32]) -> Vec<[f32; 2]> {
        let mut numbers = vec![0.0; 20];
        numbers[8..12].copy_from_slice(&[0.25, 0.5, 0.5, 0.25]);
        numbers.extend(contour);
        corners(heard("/TSPS/personUpdated/", None, &numbers))
    }

    #[test]
    fn a_tsps_person_is_a_contour_without_its_broken_corners_or_else_a_box() {
        let contour = [0.1, 0.2, f32::NAN, 0.5, 0.3, 1e30, 0.5, 0.6, 0.7];
        assert_eq!(tsps(&contour), [[0.1, 0.2], [0.3, 8.0], [0.5, 0.6]]);
        assert_eq!(tsps(&[]), [[0.25, 0.5], [0.75, 0.5], [0.75, 0.75], [0.25, 0.75]]);
    }

    #[test]
    fn a_long_contour_is_cut_to_the_limit_and_keeps_its_corners() {
        let square = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        let along = |step: usize| {
            square[step / 90].lerp(square[(step / 90 + 1) % 4], (step % 90) as f32 / 90.0)
        };
        let kept = tsps(&(0..360).flat_map(|step| along(step).to_array()).collect::<Vec<_>>());
        assert_eq!(kept.len(), MAX_CORNERS);
        assert!(square.iter().all(|corner| kept.contains(&corner.to_array())));
    }

    #[test]
    fn a_blob_turned_by_a_right_angle_stands_upright() {
        let blob =
            corners(heard("/tuio/2Dblb", Some("set"), &[7.0, 0.5, 0.5, TAU / 4.0, 0.36, 0.16]));
        let far = blob.into_iter().map(Vec2::from).reduce(Vec2::max).unwrap();
        assert!(far.abs_diff_eq(Vec2::new(0.545, 0.82), 1e-4), "{far}");
    }

    #[test]
    fn a_pose_is_scaled_from_pixels_and_loses_its_unsure_joints() {
        let mut numbers = vec![640.0, 480.0, 1.0, 0.9];
        numbers
            .extend((0..17).flat_map(|joint| [160.0, 240.0, if joint == 5 { 0.8 } else { 0.05 }]));
        let expected = std::array::from_fn(|joint| (joint == 5).then_some([0.25, 0.5]));
        assert_eq!(heard("/poses/arr", None, &numbers), Ok(Sighting::Skeletons(vec![expected])));
    }

    #[test]
    fn messages_that_are_cut_short_or_lie_about_their_size_are_refused() {
        for (address, word, numbers) in [
            ("/TSPS/personUpdated/", None, &[1.0][..]),
            ("/TSPS/personWillLeave/", None, &[]),
            ("/tuio/2Dcur", Some("set"), &[1.0, f32::INFINITY, 0.5]),
            ("/tuio/2Dblb", Some("set"), &[1.0, 0.5, 0.5]),
            ("/tuio/2Dblb", Some("dance"), &[]),
            ("/poses/arr", None, &[640.0, 480.0, 1e9]),
            ("/poses/arr", None, &[640.0, 480.0, -1.0]),
            ("/poses/arr", None, &[0.0, 0.0, 0.0]),
            ("/mediapipe/pose", None, &[]),
            ("/mediapipe/pose", None, &[1.0, 0.5, 0.5, 0.0, 1.0]),
            ("/mediapipe/pose", None, &[1e9]),
        ] {
            assert_eq!(
                heard(address, word, numbers),
                Err(Fault::BadArguments),
                "{address} {numbers:?}"
            );
        }
    }
}
