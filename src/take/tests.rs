use super::*;
use crate::seed::Seed;
use crate::storyboard::{FINALES, FIRST_WORLD, Wishes};

#[test]
#[ignore]
fn probe() {
    let n: u64 = std::env::var("N").map_or(12, |n| n.parse().unwrap());
    let from: u64 = std::env::var("FROM").map_or(0, |n| n.parse().unwrap());
    for seed in from..from + n {
        let mut wishes = Wishes::default().or_in(FIRST_WORLD);
        wishes.add("film.finale", FINALES[seed as usize % 6]);
        let storyboard = Storyboard::new(Seed(seed), &wishes, None);
        let site = Site::new(&storyboard, None);
        let start = std::time::Instant::now();
        let take = Take::shoot(&storyboard, &site);
        let o = take.outcome;
        let gags: Vec<_> = take.gags.iter().map(|it| it.0).collect();
        println!("{seed} {} {} {:.1}s of {:.0} flaws {} stands {} moved {} lot {} rest {} hit {} defl {} {gags:?}", storyboard.choices.finale, site.blueprint.name, start.elapsed().as_secs_f32(), take.marks.listing.end, o.flaws(), o.stands, o.moved, o.blocks_on_lot, o.is_at_rest, o.is_animal_hit, o.deflections);
    }
}
