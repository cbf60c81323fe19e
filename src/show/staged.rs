//! A scene with its director: all that it takes to step it and to draw it.

use std::sync::Arc;

use crate::camera::{Director, Location, Role, Subject};
use crate::cue::Cues;
use crate::draw::{DrawList, Lens, Quality};
use crate::input::Input;
use crate::scenes::{OnScreen, Outside, Scene, SceneContext};
use crate::sets::words::Words;
use crate::sets::world::OnGround;
use crate::sets::{SetContext, caption, grades};
use crate::storyboard::{Caption, SceneName, ScenePlan};
use crate::time::SceneTime;
use crate::tunables::Tunables;

/// As a share of the picture's height.
const HARDEST_JOLT: f32 = 0.015;

/// Lets a [`Staged`] hold any scene, or one whose type a test knows.
pub trait AsScene: Scene {
    fn as_scene(&self) -> &dyn Scene;
}

impl<S: Scene> AsScene for S {
    fn as_scene(&self) -> &dyn Scene {
        self
    }
}

impl AsScene for dyn Scene {
    fn as_scene(&self) -> &dyn Scene {
        self
    }
}

fn on_ground(scene: &(impl AsScene + ?Sized)) -> OnGround<'_> {
    OnGround { scene: scene.as_scene(), ground: scene.ground() }
}

pub struct Staged<S: ?Sized = dyn Scene> {
    pub name: SceneName,
    pub scene: Box<S>,
    /// None for a piece that never ends.
    pub director: Option<Director>,
    context: SceneContext,
}

impl<S: AsScene + ?Sized> Staged<S> {
    /// Scouts the scene's shots, and lets it hear of them.
    pub fn new(name: SceneName, mut scene: Box<S>, context: &SceneContext) -> Self {
        let plan = context.storyboard.scene(name);
        let director =
            (!context.endless).then(|| Director::new(context.seed, plan, &on_ground(&*scene)));
        if let Some(director) = &director {
            let paths = director.paths(&on_ground(&*scene));
            scene.rehearse(&paths);
        }
        Self { name, scene, director, context: context.clone() }
    }

    /// The shots for which the scout found no stand that keeps out of things.
    #[cfg(test)]
    pub fn collisions(&self) -> Vec<&str> {
        let location = on_ground(&*self.scene);
        let paths = self.director.iter().flat_map(|director| director.paths(&location));
        let collides = |(role, path): &(Role, Vec<crate::camera::Sight>)| {
            location.obstruction(*role, path) >= crate::camera::Sight::least_collision(path)
        };
        let shots = self.plan().cuts.iter().zip(paths);
        shots.filter(|(_, path)| collides(path)).map(|(cut, _)| &*cut.shot.name).collect()
    }

    pub fn plan(&self) -> &ScenePlan {
        self.context.storyboard.scene(self.name)
    }

    /// Passes the tunables on to the scene, unless it has these already.
    pub fn tune(&mut self, tunables: &Arc<Tunables>) {
        if !Arc::ptr_eq(tunables, &self.context.tunables) {
            self.context.tunables = Arc::clone(tunables);
            self.scene.tune(tunables);
        }
    }

    /// Cuts if a cut is due. `pace` is the script's.
    pub fn direct(&mut self, at: SceneTime, pace: u32) {
        if let Some(director) = &mut self.director {
            director.advance(at, pace);
        }
    }

    /// The part of a real tick that follows the script's.
    pub fn simulate(&mut self, at: SceneTime, inputs: &[Input], cues: &mut Cues) {
        let view = self.on_screen(at).view;
        let on = OnScreen { view, role: self.director.as_ref().map(Director::role) };
        self.scene.simulate(at, &on, inputs, cues);
    }

    /// What is being shown, as far as the show's own state decides it.
    pub fn on_screen(&self, at: SceneTime) -> OnScreen<'_> {
        self.framed(at, |role, at| on_ground(&*self.scene).subject(role, at))
    }

    /// The caption that is up, with its blanks filled in.
    pub fn caption(&self, at: SceneTime, outside: &Outside) -> Option<Caption> {
        self.scene.say(&self.plan().captions[self.caption_index(at)?], outside)
    }

    pub fn caption_index(&self, at: SceneTime) -> Option<usize> {
        let now = self.director.as_ref().map(|_| at.script())?;
        self.plan().captions.iter().position(|caption| caption.span.contains(now))
    }

    /// `time` is the clock for wind and grain.
    pub fn draw(
        &self,
        at: SceneTime,
        time: f32,
        outside: &Outside,
        aspect: f32,
        quality: Quality,
    ) -> DrawList {
        let SceneContext { site, storyboard, rhythm, world, tunables, .. } = &self.context;
        let subject = |role: Role, at| {
            let usual = || on_ground(&*self.scene).subject(role, at);
            self.scene.subject_in(outside, role, at).or_else(usual)
        };
        let on = self.framed(at, subject);
        let (world, OnScreen { view, role }) = (&**world, on);
        // The other scenes have their colours built in.
        let is_a_stage = matches!(self.name, SceneName::Neurons | SceneName::Limbs);
        let palette = tunables.palette.clone().filter(|_| is_a_stage);
        let recoloured = palette.map(|palette| site.look.in_palette(palette));
        let look = recoloured.as_ref().unwrap_or(&site.look);
        let (scene, on_black) = (self.name, is_a_stage && tunables.is_on("stage.black"));
        let set =
            SetContext { site, look, on_black, storyboard, rhythm, scene, at, view, role, world };
        let mut list = DrawList::new(aspect, quality);
        list.overlay.is_clean = outside.is_clean;
        (list.time, list.camera) = (time, on.view.camera);
        list.overlay.keep_foot_clear(outside.bar);
        let is_cut = self.director.as_ref().is_some_and(|director| director.has_just_cut(at));
        list.earlier_camera = (!is_cut).then(|| self.framed(at.a_tick_ago(), subject).view.camera);
        (list.grade, list.lens) = (grades::of(&set), self.lens(at));
        self.scene.draw(&set, &on, outside, &mut list);
        if on_black {
            list.black_out_the_background();
        }
        if let Some(caption) = &self.caption(at, outside) {
            let now = at.script();
            if self.name.is_imagined() {
                set.write(Words::Caption { caption, now }, &mut list);
            } else {
                caption::draw(caption, now, set.palette(), &mut list);
            }
        }
        list
    }

    /// The drums and any blow part its colours, and the tune makes it flare.
    fn lens(&self, at: SceneTime) -> Lens {
        let (rhythm, punch) =
            (&self.context.rhythm, self.director.as_ref().map_or(0.0, Director::punch));
        let blow = self.scene.jolt(at).abs() / HARDEST_JOLT;
        Lens {
            fringe: (punch * rhythm.kick(self.name, at) + blow).min(1.0),
            flare: 0.35 + 0.3 * rhythm.melody(self.name, at),
        }
    }

    fn framed(
        &self,
        at: SceneTime,
        subject: impl Fn(Role, SceneTime) -> Option<Subject>,
    ) -> OnScreen<'_> {
        let Some(director) = &self.director else {
            let view = self.scene.endless_view(at).expect("an endless piece has a view of its own");
            return OnScreen { view, role: None };
        };
        let blows = (self.context.rhythm.kick(self.name, at), self.scene.jolt(at));
        let view = director.view(at, blows, subject);
        OnScreen { view, role: Some(director.role()) }
    }
}
