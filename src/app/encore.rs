//! A saved house's film, staged again.

use std::sync::Arc;

use crate::house::format::{HouseId, RELEASE};
use crate::house::neighbourhood::Home;
use crate::input::Input;
use crate::jobs::Jobs;
use crate::show::{Options, Show};
use crate::storyboard::SceneName;

#[derive(Clone)]
pub struct Encore {
    pub id: HouseId,
    pub home: Home,
    pub from: SceneName,
    /// The user has heard that another house will come of it.
    pub is_warned: bool,
}

impl Encore {
    /// Slow work. It shoots the take, and if that is not of this very house it says why.
    pub fn stage(&self, jobs: Arc<dyn Jobs>) -> Result<Show, String> {
        let options = Options::to_remake(self.home.house.seed, self.home.made.as_deref());
        let mut show = Show::new(options, jobs).expect("only known settings are kept");
        let built = show.intended_house().expect("a whole film has a take");
        if !self.is_warned && HouseId::of(&built) != HouseId::of(&self.home.house) {
            return Err(self.excuse());
        }
        let start = show.context().storyboard.scene(self.from).start;
        if start > 0 {
            show.step(&[Input::Seek(start)], &mut Vec::new());
        }
        Ok(show)
    }

    fn excuse(&self) -> String {
        match self.home.made.as_deref() {
            None => "It was built by an earlier release.".into(),
            Some(made) if made.release != RELEASE => {
                format!("It was built by release {}, and this is {RELEASE}.", made.release)
            }
            Some(made) if made.plan.is_none() && self.home.house.hoarding.is_some() => {
                "Its plan was too detailed to keep.".into()
            }
            Some(_) => "Its file has been edited, or it was built with edited data.".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;
    use crate::house::format::{Provenance, Saved};
    use crate::jobs::OnDemand;
    use crate::mesh::shapes::Detail;
    use crate::seed::Seed;

    fn house_of(mut show: Show, keys_every: u64) -> Saved {
        while show.latest_house().is_none() {
            let key = show.tick().is_multiple_of(keys_every).then_some(Input::ToggleFastest);
            show.step(key.as_slice(), &mut Vec::new());
        }
        let (house, made) = show.latest_house().unwrap();
        let saved = Saved::new(Arc::unwrap_or_clone(house), jiff::Timestamp::UNIX_EPOCH, made);
        Saved::read(&saved.to_gzip()).unwrap()
    }

    #[test]
    fn a_house_from_a_plan_with_options_and_speed_changes_is_built_again_or_says_why_not() {
        let drawing = Grid::from_fn(90, 60, |x, y| x % 30 == 0 || (x + y) % 45 == 0);
        let first = Options {
            scene: Some(SceneName::Build),
            length: Some(190.0),
            set: [("film.finale".into(), " Bird".into())].into(),
            plan: drawing.fitted().map(Arc::new),
            ..Options::new(Seed(3))
        };
        let Saved { house, made, .. } = house_of(Show::of(first), 150);
        let (id, house, made) = (HouseId::of(&house), Arc::new(house), made.unwrap());
        let encore = |made| {
            let home = Home::new(Arc::clone(&house), Some(Arc::new(made)), Detail::Far);
            Encore { id, home, from: SceneName::Build, is_warned: false }.stage(Arc::new(OnDemand))
        };
        let again = encore(made.clone()).unwrap();
        assert_eq!(again.scene(), SceneName::Build);
        assert_eq!(HouseId::of(&house_of(again, u64::MAX).house), id);
        assert!(encore(Provenance { plan: None, ..made }).err().unwrap().contains("Its plan"));
    }
}
