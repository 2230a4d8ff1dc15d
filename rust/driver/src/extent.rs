//! Which bytes of host memory a transfer touches. No arithmetic here wraps.

use crate::info;
use crate::{Error, Result};
use opencl_sys::*;
use std::ops::Range;

/// An origin or a region. A null one is left for the driver to refuse.
pub unsafe fn xyz(sizes: *const usize) -> [usize; 3] {
    // SAFETY: one that is not null has three elements.
    if sizes.is_null() { [0; 3] } else { unsafe { sizes.cast::<[usize; 3]>().read_unaligned() } }
}

/// Rows of bytes, in slices.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Extent {
    start: usize,
    /// Bytes per row, rows per slice, slices.
    region: [usize; 3],
    pub row_pitch: usize,
    pub slice_pitch: usize,
    /// One past the last byte.
    pub end: usize,
}

impl Extent {
    #[inline]
    pub fn linear(size: usize) -> Self {
        Self { start: 0, region: [size, 1, 1], row_pitch: size, slice_pitch: size, end: size }
    }

    /// As `clEnqueueReadBufferRect` has it: a pitch of 0 means no gaps.
    pub fn rectangle(origin: [usize; 3], region: [usize; 3], row_pitch: usize, slice_pitch: usize) -> Result<Self> {
        let measure = || {
            let row_pitch = if row_pitch == 0 { region[0] } else { row_pitch };
            let slice_pitch = if slice_pitch == 0 { row_pitch.checked_mul(region[1])? } else { slice_pitch };
            let offset = |[x, y, z]: [usize; 3]| {
                x.checked_add(y.checked_mul(row_pitch)?)?.checked_add(z.checked_mul(slice_pitch)?)
            };
            if region.contains(&0) {
                return Some(Self { start: 0, region: [0; 3], row_pitch, slice_pitch, end: 0 });
            }
            let start = offset(origin)?;
            let end = start.checked_add(offset([region[0], region[1] - 1, region[2] - 1])?)?;
            Some(Self { start, region, row_pitch, slice_pitch, end })
        };
        measure().ok_or_else(|| {
            Error::invalid_value(format!(
                "the region {region:?} at {origin:?}, with pitches {row_pitch} and {slice_pitch}, exceeds any memory"
            ))
        })
    }

    /// A region of the image, in pixels, as `clEnqueueReadImage` lays it out.
    pub unsafe fn pixels(image: cl_mem, region: [usize; 3], row_pitch: usize, slice_pitch: usize) -> Result<Self> {
        // SAFETY: the image is live.
        unsafe {
            let row = region[0].saturating_mul(info!(clGetImageInfo(image, CL_IMAGE_ELEMENT_SIZE) as usize)?);
            // The rows of an array of 1D images are its slices.
            let layered = slice_pitch != 0
                && info!(clGetMemObjectInfo(image, CL_MEM_TYPE) as cl_uint)? == CL_MEM_OBJECT_IMAGE1D_ARRAY;
            let row_pitch = if layered { slice_pitch } else { row_pitch };
            Self::rectangle([0; 3], [row, region[1], region[2]], row_pitch, slice_pitch)
        }
    }

    /// How many bytes move.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.region.into_iter().fold(1, usize::saturating_mul)
    }

    pub fn rows(&self) -> impl Iterator<Item = Range<usize>> {
        let Self { start, region: [width, rows, slices], row_pitch, slice_pitch, .. } = *self;
        let starts = (0..slices).flat_map(move |z| (0..rows).map(move |y| start + z * slice_pitch + y * row_pitch));
        starts.map(move |start| start..start + width)
    }
}

/// The host memory that a new image takes its pixels from, as the specification counts it: with the last row's padding.
/// An absurd size gives `usize::MAX`.
pub fn image_size(format: &cl_image_format, size: [usize; 3], row_pitch: usize, slice_pitch: usize) -> usize {
    let row = row_pitch.max(size[0].saturating_mul(pixel_size(format)));
    slice_pitch.max(row.saturating_mul(size[1])).saturating_mul(size[2])
}

/// Bytes per pixel, or 0 for a format that only its vendor knows.
#[allow(non_upper_case_globals, reason = "Khronos's names")]
fn pixel_size(format: &cl_image_format) -> usize {
    let channels = match format.image_channel_order {
        CL_R | CL_A | CL_Rx | CL_INTENSITY | CL_LUMINANCE | CL_DEPTH => 1,
        CL_RG | CL_RA | CL_RGx => 2,
        CL_RGB | CL_RGBx | CL_sRGB => 3,
        CL_RGBA | CL_BGRA | CL_ARGB | CL_ABGR | CL_sRGBx | CL_sRGBA | CL_sBGRA => 4,
        _ => 0,
    };
    match format.image_channel_data_type {
        CL_UNORM_SHORT_565 | CL_UNORM_SHORT_555 => 2,
        CL_UNORM_INT_101010 => 4,
        CL_SNORM_INT8 | CL_UNORM_INT8 | CL_SIGNED_INT8 | CL_UNSIGNED_INT8 => channels,
        CL_SNORM_INT16 | CL_UNORM_INT16 | CL_SIGNED_INT16 | CL_UNSIGNED_INT16 | CL_HALF_FLOAT => 2 * channels,
        CL_SIGNED_INT32 | CL_UNSIGNED_INT32 | CL_FLOAT => 4 * channels,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastrand::Rng;

    /// Small, or close to a power of two.
    fn edgy(random: &mut Rng) -> usize {
        let base = if random.u8(..4) == 0 { usize::MAX >> random.u32(..64) } else { 0 };
        base.wrapping_add(random.usize(..5))
    }

    #[test]
    fn the_end_is_exact_or_the_rectangle_is_refused() {
        let mut random = Rng::with_seed(1);
        let (mut accepted, mut refused) = (0, 0);
        for _ in 0..200_000 {
            let [x, y, z, width, height, depth, row, slice] = std::array::from_fn(|_| edgy(&mut random));
            if [width, height, depth].contains(&0) {
                continue;
            }
            let wide = |value: usize| value as u128;
            let row_pitch = wide(if row == 0 { width } else { row });
            let slice_pitch = if slice == 0 { row_pitch * wide(height) } else { wide(slice) };
            let end = (wide(x) + wide(width))
                .saturating_add((wide(y) + wide(height) - 1).saturating_mul(row_pitch))
                .saturating_add((wide(z) + wide(depth) - 1).saturating_mul(slice_pitch));
            match Extent::rectangle([x, y, z], [width, height, depth], row, slice) {
                Ok(extent) => {
                    assert_eq!(wide(extent.end), end);
                    accepted += 1;
                }
                Err(_) => {
                    assert!(end.max(slice_pitch) > wide(usize::MAX));
                    refused += 1;
                }
            }
        }
        assert!(accepted > 10_000 && refused > 10_000, "{accepted} accepted, {refused} refused");
    }

    #[test]
    fn the_rows_hold_every_byte_and_reach_the_end() {
        let mut random = Rng::with_seed(2);
        for _ in 0..10_000 {
            let [origin, region] = [(); 2].map(|()| [(); 3].map(|()| random.usize(..5)));
            let extent = Extent::rectangle(origin, region, random.usize(..9), random.usize(..50)).unwrap();
            assert_eq!(extent.rows().map(|row| row.len()).sum::<usize>(), region.iter().product());
            assert_eq!(extent.rows().map(|row| row.end).max().unwrap_or(0), extent.end);
        }
    }

    #[test]
    fn a_new_image_takes_whole_rows_and_never_wraps() {
        let format = cl_image_format { image_channel_order: CL_RGBA, image_channel_data_type: CL_FLOAT };
        assert_eq!(image_size(&format, [3, 2, 1], 0, 0), 96);
        assert_eq!(image_size(&format, [3, 2, 1], 64, 0), 128);
        assert_eq!(image_size(&format, [3, 2, 5], 64, 192), 960);
        assert_eq!(image_size(&format, [1 << 60, 1, 1], 0, 0), usize::MAX);
        assert_eq!(image_size(&format, [1 << 30, 1 << 30, 1], 0, 0), usize::MAX);
    }
}
