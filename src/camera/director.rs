//! Cuts from shot to shot as the script runs, and says where the camera is.

use glam::Vec3;

use super::scout::{Setup, scout};
use super::subject::{Location, Role, Sight, Subject};
use super::view::View;
use crate::curve::{ease_out, smooth};
use crate::seed::Seed;
use crate::storyboard::ScenePlan;
use crate::time::{SceneTime, Span, TICK, ticks};

/// The least time between cuts while the script is hurried, in real ticks.
const SHORTEST_HURRIED_SHOT: u64 = 108;
/// The share of its first shot over which a scene that flows in takes over the camera.
const FLOW: f32 = 0.7;
/// By what share the hardest punch narrows the lens.
const PUNCH: f32 = 0.018;

pub struct Director {
    setups: Vec<Setup>,
    current: usize,
    /// When the shot on screen began and should end, by the script.
    span: Span,
    /// The real tick of the last cut.
    cut_at: u64,
    /// The last view of the scene before, if this one grows out of it.
    inherited: Option<View>,
}

impl Director {
    pub fn new(seed: Seed, plan: &ScenePlan, location: &(impl Location + ?Sized)) -> Self {
        let setups = scout(plan, location, &mut seed.child("scout").stream(plan.name.as_str()));
        Self { span: setups[0].cut.span, setups, current: 0, cut_at: 0, inherited: None }
    }

    /// What each shot is about, and where its camera goes.
    pub fn paths(&self, location: &(impl Location + ?Sized)) -> Vec<(Role<'_>, Vec<Sight>)> {
        self.setups.iter().map(|setup| (setup.role(), setup.path(location))).collect()
    }

    pub fn flow_from(&mut self, view: View) {
        self.inherited = Some(view);
    }

    /// Cuts if a cut is due. `pace` is the speed's. A hurried script gets
    /// fewer shots, each of them longer, rather than a flicker of them all.
    pub fn advance(&mut self, at: SceneTime, pace: u32) {
        let has_begun = |setup: &Setup| ticks(setup.cut.span.start) <= at.script_ticks;
        let due = self.setups.iter().rposition(has_begun).unwrap_or(0);
        let end = ticks(self.setups[self.setups.len() - 1].cut.span.end);
        let has_time = at.real_ticks >= self.cut_at + SHORTEST_HURRIED_SHOT
            && end.saturating_sub(at.script_ticks) / u64::from(pace) >= SHORTEST_HURRIED_SHOT / 2;
        if due == self.current || (pace > 1 && !has_time) {
            return;
        }
        (self.current, self.cut_at, self.span) = (due, at.real_ticks, self.setups[due].cut.span);
        if pace > 1 {
            let held = (SHORTEST_HURRIED_SHOT * u64::from(pace)) as f32 * TICK;
            self.span = Span { start: at.script(), end: self.span.end.max(at.script() + held) };
        }
    }

    /// Which of the storyboard's cuts is on screen.
    pub fn current(&self) -> usize {
        self.current
    }

    /// Whether the shot on screen began on this tick.
    pub fn has_just_cut(&self, at: SceneTime) -> bool {
        at.real_ticks == self.cut_at
    }

    /// How hard the shot on screen answers the drums, from 0 to 1.
    pub fn punch(&self) -> f32 {
        self.setups[self.current].cut.punch
    }

    pub fn role(&self) -> Role<'_> {
        self.setups[self.current].role()
    }

    /// `kick`, from 0 to 1, is the drum that the lens answers, and `jolt` how far the picture is
    /// knocked, as a share of its height.
    pub fn view(
        &self,
        at: SceneTime,
        (kick, jolt): (f32, f32),
        subject: impl Fn(Role, SceneTime) -> Option<Subject>,
    ) -> View {
        let (setup, span) = (&self.setups[self.current], self.span);
        let subject = |at| subject(setup.role(), at).expect("the scout has seen it");
        let lit = setup.light(setup.camera(span, at.shifted_to(span.at(0.5)), subject));
        let mut view = View { camera: setup.camera(span, at, subject), ..lit };
        if let Some(before) = self.inherited.filter(|_| self.current == 0) {
            view = before.flow_into(&view, ease_out(smooth(at.script(), 0.0, span.at(FLOW))));
        }
        let camera = &mut view.camera;
        let height = 2.0 * camera.half_extent(16.0 / 9.0).y * camera.eye.distance(camera.target);
        camera.target += Vec3::Y * jolt * height;
        camera.fov *= 1.0 - PUNCH * self.punch() * kick;
        view
    }
}
