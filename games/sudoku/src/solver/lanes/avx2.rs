//! The kernel's vector in AVX2. Its safe twin is [`Lanes`], and the tests compare the two.
#![expect(unsafe_code, reason = "intrinsics are chosen at run time, so the compiler cannot check for them")]

use super::vector::{Lanes, Vector};
use super::{Goal, Puzzle, Search};
use std::arch::x86_64::*;

/// Proof that this processor has AVX2.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solver) struct Available(());

impl Available {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1")).then_some(Self(()))
    }

    pub(super) fn search(self, search: &mut Search, puzzles: &[Puzzle], goal: Goal) {
        #[target_feature(enable = "avx2,bmi1")]
        fn compiled(search: &mut Search, puzzles: &[Puzzle], goal: Goal) {
            search.search::<Avx2>(puzzles, goal);
        }
        // SAFETY: `self` exists only where `detect` found both features.
        unsafe { compiled(search, puzzles, goal) }
    }
}

/// Private to this file, and used only beneath [`Available::search`]. That is what makes its methods sound.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! intrinsics {
    ($($name:ident($a:ident, $b:ident) = $result:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            let ($a, $b) = (self.0, other.0);
            // SAFETY: the processor has AVX2; see the type.
            Self(unsafe { $result })
        }
    )*};
}

impl Vector for Avx2 {
    intrinsics! {
        and(a, b) = _mm256_and_si256(a, b);
        or(a, b) = _mm256_or_si256(a, b);
        without(a, b) = _mm256_andnot_si256(b, a);
        plus(a, b) = _mm256_add_epi16(a, b);
        min(a, b) = _mm256_min_epi16(a, b);
        max(a, b) = _mm256_max_epi16(a, b);
        equals(a, b) = _mm256_cmpeq_epi16(a, b);
        when(a, b) = _mm256_sign_epi16(a, b);
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        // SAFETY: the processor has AVX2; see the type.
        Self(unsafe { _mm256_set1_epi16(value as i16) })
    }

    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        // SAFETY: both are 32 bytes for which every bit pattern is valid.
        Self(unsafe { std::mem::transmute::<Lanes, __m256i>(*lanes) })
    }

    #[inline(always)]
    fn store(self, lanes: &mut Lanes) {
        // SAFETY: both are 32 bytes for which every bit pattern is valid.
        *lanes = unsafe { std::mem::transmute::<__m256i, Lanes>(self.0) };
    }

    #[inline(always)]
    fn bits(self) -> u16 {
        // SAFETY: the processor has AVX2; see the type.
        unsafe {
            _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0)))
                as u16
        }
    }
}
