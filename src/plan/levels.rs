//! One 16-bit level for each pixel, and where to split such levels.

use image::{DynamicImage, Rgba};

pub const WHITE: u16 = u16::MAX;

/// Each pixel's colour, as it lies on a ground of the given grey, in reading order.
pub fn colours(picture: &DynamicImage, ground: u16) -> impl Iterator<Item = [u16; 3]> {
    pixels(picture).map(move |Rgba([red, green, blue, alpha])| {
        let [alpha, ground, white] = [alpha, ground, WHITE].map(u32::from);
        [red, green, blue]
            .map(|value| ((u32::from(value) * alpha + ground * (white - alpha)) / white) as u16)
    })
}

/// A row at a time, since the largest picture would take half a gigabyte in this form.
pub fn pixels(picture: &DynamicImage) -> impl Iterator<Item = Rgba<u16>> {
    (0..picture.height()).flat_map(|y| {
        let row = picture.crop_imm(0, y, picture.width(), 1).into_rgba16();
        (0..row.width()).map(move |x| row[(x, 0)])
    })
}

pub fn lightness(colour: [u16; 3]) -> u16 {
    let [red, green, blue] = colour.map(u32::from);
    ((77 * red + 150 * green + 29 * blue) / 256) as u16
}

/// How many pixels have each level.
pub struct Histogram(Vec<u32>);

impl Histogram {
    pub fn of(levels: impl Iterator<Item = u16>) -> Self {
        let mut counts = vec![0; 1 << 16];
        levels.for_each(|level| counts[usize::from(level)] += 1);
        Self(counts)
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|&count| count as usize).sum()
    }

    /// The level that this share of the pixels stay at or under; 0 if there are none.
    pub fn quantile(&self, share: f64) -> u16 {
        let (wanted, mut passed) = (share * self.count() as f64, 0.0);
        let reaches = |&(_, count): &(u16, f64)| {
            passed += count;
            passed >= wanted
        };
        self.shades().find(reaches).map_or(0, |(level, _)| level)
    }

    /// Otsu's threshold: the first high level of the split that sets low and high farthest apart.
    /// One shade has none.
    ///
    /// `imageproc` has this for 8 bits only, and its sums overflow from 17 million white pixels.
    pub fn otsu(&self) -> Option<u16> {
        let (all, all_sum) = self.shades().fold((0.0, 0.0), |(all, sum), (level, count)| {
            (all + count, sum + f64::from(level) * count)
        });
        let (mut low, mut low_sum, mut best) = (0.0, 0.0, (0.0, None));
        for (level, count) in self.shades() {
            if low > 0.0 {
                let gap: f64 = (all_sum - low_sum) / (all - low) - low_sum / low;
                let variance = low * (all - low) * gap * gap;
                if variance > best.0 {
                    best = (variance, Some(level));
                }
            }
            low += count;
            low_sum += f64::from(level) * count;
        }
        best.1
    }

    fn shades(&self) -> impl Iterator<Item = (u16, f64)> {
        let present = (0..=u16::MAX).zip(&self.0).filter(|(_, count)| **count > 0);
        present.map(|(level, &count)| (level, f64::from(count)))
    }
}
