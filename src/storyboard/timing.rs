//! Shares the film's bars among its scenes, and each scene's among its beats.

use super::outline::{self, BeatOutline, SceneOutline};
use crate::seed::Seed;
use crate::time::{Span, Tempo, ticks};

/// A beat's share is multiplied by something between these.
const BEATS_VARY: [f32; 2] = [0.75, 1.3];

/// A wish for bars: the fewest that will do, and how much it would like more.
struct Claim {
    least: u64,
    weight: f32,
}

/// Each scene's bars.
pub fn share_film(
    seed: Seed,
    outline: &[SceneOutline],
    bars: u64,
    tempo: Tempo,
    as_usual: bool,
) -> Vec<u64> {
    let mut luck = seed.stream("timing");
    let claim = |scene: &SceneOutline| Claim {
        least: scene.beats.iter().map(|beat| least_bars(beat, tempo)).sum(),
        weight: scene.seconds
            * if as_usual { 1.0 } else { luck.range(scene.varies[0], scene.varies[1]) },
    };
    let claims: Vec<Claim> = outline.iter().map(claim).collect();
    if claims.iter().map(|claim| claim.least).sum::<u64>() > bars {
        let greediest = outline.iter().zip(&claims).max_by_key(|(_, claim)| claim.least);
        let cause = format!("and the other scenes need more than the film's {bars} bars");
        outline::reject(greediest.expect("there are scenes").0.scene, cause);
    }
    share(&claims, bars)
}

/// When each of a scene's beats is.
pub fn share_scene(seed: Seed, scene: &SceneOutline, bars: u64, tempo: Tempo) -> Vec<Span> {
    let mut luck = seed.stream("timing");
    let claim = |beat: &BeatOutline| Claim {
        least: least_bars(beat, tempo),
        weight: beat.share * luck.range(BEATS_VARY[0], BEATS_VARY[1]),
    };
    let place = |end: &mut u64, bars: u64| {
        let start = std::mem::replace(end, *end + bars * tempo.bar_ticks());
        Some(Span::of_ticks(start, *end))
    };
    let claims: Vec<Claim> = scene.beats.iter().map(claim).collect();
    share(&claims, bars).into_iter().scan(0, place).collect()
}

fn least_bars(beat: &BeatOutline, tempo: Tempo) -> u64 {
    ticks(beat.least).div_ceil(tempo.bar_ticks()).max(1)
}

/// Hands out bar after bar to whoever is furthest short, as seats are shared in an election.
fn share(claims: &[Claim], bars: u64) -> Vec<u64> {
    let mut shares: Vec<u64> = claims.iter().map(|claim| claim.least).collect();
    for _ in shares.iter().sum()..bars {
        let want = |index: usize| claims[index].weight / (shares[index] as f32 + 0.5);
        let neediest = (0..claims.len()).max_by(|&a, &b| want(a).total_cmp(&want(b)));
        shares[neediest.expect("somebody claims them")] += 1;
    }
    shares
}
