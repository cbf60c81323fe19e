//! The grid, draped over the hill: its walls are dykes, and its regions fields.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::country::{Country, DROWNED, Hills, Tillage};
use super::dawn::BILLOW;
use super::detailed::Detailed;
use super::trees::{self, Wood};
use crate::camera::{Sight, Subject};
use crate::colour::Colour;
use crate::draw::{DrawList, Instance, Material, Quality, Texture, parameters};
use crate::grid::{Flight, Maze, Rect};
use crate::mesh::shapes::Detail;
use crate::mesh::{Finish, Mesh, Vertex};
use crate::sets::worlds::Film;
use crate::site::Site;
use crate::site::city::{CITY_REACH, on_ground};

const LIMESTONE: u32 = 0xb8a888;
const DYKE_HEIGHT: f32 = 0.22;
/// Across a dyke: metres from its middle, and the share of its height.
const PROFILE: [(f32, f32); 4] = [(0.12, 0.0), (0.04, 1.0), (-0.04, 1.0), (-0.12, 0.0)];
/// The hedgerow trees' clock runs this many seconds in the flock's flight.
const HEDGE_CLOCK: f32 = 24.0;

parameters! {
    struct Dykes for "terraces/dyke" {
        moment: f32,
        dyke_height: f32,
    }
}

/// When each cell of the grid takes its turn: to ripen, or to flood.
pub struct Fields {
    /// Red and green are the turn in 256ths of a second, blue the field's tone, and alpha says
    /// whether a plan drew it.
    cells: Arc<Texture>,
    is_flooding: bool,
}

impl Fields {
    /// `turn` gives the seconds for a region and a moment of its flood.
    pub fn new(site: &Site, is_flooding: bool, turn: impl Fn(usize, f32) -> f32) -> Self {
        let (maze, mut texels) = (&site.maze, vec![[u8::MAX, 0, 0, 0]; Maze::SIDE * Maze::SIDE]);
        for (index, (region, plot)) in maze.regions.iter().zip(&site.plots).enumerate() {
            let (tone, drawn) =
                ((plot.tone * 1792.0) as u32 as u8, u8::MAX * u8::from(region.drawn));
            for cell in region.slices.iter().flat_map(|slice| cells(slice.rect)) {
                let seconds = turn(index, f32::from(maze.birth[cell]) / f32::from(u16::MAX));
                let [high, low] = ((256.0 * seconds) as u16).to_be_bytes();
                texels[cell] = [high, low, tone, drawn];
            }
        }
        let drawn = maze.walls.iter().filter(|wall| wall.drawn);
        drawn.flat_map(|wall| cells(wall.rect)).for_each(|cell| texels[cell][3] = u8::MAX);
        let (side, rgba) = (Maze::SIDE as u32, texels.into_flattened());
        Self { cells: Arc::new(Texture { width: side, height: side, rgba }), is_flooding }
    }
}

fn cells(Rect { x, z, width, depth }: Rect) -> impl Iterator<Item = usize> {
    (z..z + depth).flat_map(move |z| {
        (x..x + width).map(move |x| usize::from(z) * Maze::SIDE + usize::from(x))
    })
}

pub struct Farmland {
    pub country: Country,
    dykes: Detailed,
    hedges: Detailed,
}

impl Farmland {
    /// As much of it as shows while the cloud is no lower than `cloud_level`.
    pub fn new(film: &Film, cloud_level: f32) -> Self {
        let country = Country::new(film.storyboard.seed, cloud_level);
        let [dykes, hedges] = Detailed::several(|detail| {
            let mut dykes = Mesh::default();
            let mut hedges = Wood::new(film.storyboard.seed.stream("hedges"), detail);
            for line in film.site.maze.flights.iter().flat_map(Flight::wall_lines) {
                let posts = posts(&line, country.hills, detail);
                if posts.iter().all(|(foot, _)| cloud_level - foot.y > DROWNED) {
                    continue;
                }
                add_dyke(&posts, country.hills, &mut dykes);
                for &(foot, moment) in &posts {
                    if hedges.luck.chance(detail.pick(0.3, 0.1)) {
                        hedges.plant(foot + Vec3::Y * 0.08, 0.8, moment * HEDGE_CLOCK + 0.6);
                    }
                }
            }
            [dykes, hedges.mesh]
        });
        Self { country, dykes, hedges }
    }

    /// `moment` is that of the flock's flight, and `standing` the share of their height that the
    /// dykes have.
    pub fn draw(
        &self,
        fields: &Fields,
        now: f32,
        (moment, standing): (f32, f32),
        list: &mut DrawList,
    ) {
        let (quality, is_flooding) = (list.quality, fields.is_flooding.into());
        let land = self.country.draw(Affine3A::IDENTITY, list);
        land.with(Tillage { field_reach: CITY_REACH, now, is_flooding, lake_level: 0.0 });
        land.texture = Some(Arc::clone(&fields.cells));
        let stone = Instance::in_place().tinted(Colour::hex(LIMESTONE));
        list.add(self.dykes.at(quality), Material::opaque("terraces/dyke").two_sided(), [stone])
            .with(Dykes { moment, dyke_height: standing * DYKE_HEIGHT })
            .main_pass_only = quality == Quality::Low;
        let hedges = trees::growing(Instance::in_place(), moment * HEDGE_CLOCK, 0.04);
        trees::draw(&self.hedges, [hedges], list);
    }

    pub fn ground(&self, point: Vec3) -> f32 {
        self.country.hills.height(point.xz())
    }

    /// A subject of the level floor, lifted on to the hill.
    pub fn drape(&self, subject: Subject) -> Subject {
        let ground = self.ground(subject.centre);
        Subject { centre: subject.centre + Vec3::Y * ground, ..subject }
            .above(subject.floor + ground)
    }

    /// What the hills and the cloud cost a camera, with whatever stands on them up to `top`.
    pub fn in_the_way(&self, sight: &Sight, cloud_level: f32, top: impl Fn(Vec3) -> f32) -> f32 {
        sight.over(0.6, |point| self.ground(point).max(cloud_level + 0.4 * BILLOW).max(top(point)))
    }
}

/// Points of a wall's line on the ground, each with its moment: one at each corner, and enough between
/// to follow the hill.
fn posts(line: &[(Vec2, f32)], hills: Hills, detail: Detail) -> Vec<(Vec3, f32)> {
    const STRAIGHT: f32 = 0.96;
    let spacing = detail.pick(0.4, 1.1);
    let line: Vec<Vec3> = line.iter().map(|&(at, moment)| on_ground(at).with_y(moment)).collect();
    let mut posts = vec![line[0]];
    for (index, leg) in line.windows(2).enumerate() {
        let (from, to) = (leg[0], leg[1]);
        let pieces = (4.0 * from.xz().distance(to.xz()) / spacing).ceil();
        let is_corner = line.get(index + 2).is_none_or(|next| {
            let [arriving, leaving] =
                [to - from, *next - to].map(|way| way.xz().normalize_or_zero());
            arriving.dot(leaving) < STRAIGHT
        });
        for piece in 1..=pieces as u32 {
            let point = from.lerp(to, piece as f32 / pieces);
            let least = if is_corner && piece == pieces as u32 { 0.05 } else { spacing };
            if posts[posts.len() - 1].xz().distance(point.xz()) > least {
                posts.push(point);
            }
        }
    }
    posts.into_iter().map(|post| (hills.at(post.xz()), post.y)).collect()
}

fn add_dyke(posts: &[(Vec3, f32)], hills: Hills, mesh: &mut Mesh) {
    for (index, &(foot, moment)) in posts.iter().enumerate() {
        let [before, after] =
            [index.saturating_sub(1), (index + 1).min(posts.len() - 1)].map(|it| posts[it].0);
        let [arriving, leaving] =
            [foot - before, after - foot].map(|it| it.xz().normalize_or_zero());
        let across = (arriving + leaving).normalize_or(Vec2::X).perp();
        let section = PROFILE.map(|(out, share)| {
            let sideways = Vec3::new(across.x, 0.0, across.y) * out.signum();
            let normal = (sideways + Vec3::Y * (0.3 + share)).normalize();
            let vertex = Vertex::new(hills.at(foot.xz() + across * out), normal, Finish::BLANK);
            mesh.vertex(vertex.with_data(Vec4::new(moment, share, 0.0, 0.0)))
        });
        for pair in section.windows(2).filter(|_| index > 0) {
            let back = PROFILE.len() as u32;
            mesh.quad(pair[0] - back, pair[0], pair[1], pair[1] - back);
        }
    }
}
