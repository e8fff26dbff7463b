//! The operations that the kernel needs, and their portable form.

pub(super) const LANES: usize = 16;

/// A vector in memory. It is also the portable [`Vector`], which compilers turn into SSE2, NEON or WebAssembly SIMD.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Lanes(pub [u16; LANES]);

/// Sixteen 16-bit numbers. A *mask* has all or none of each lane's bits set.
pub(super) trait Vector: Copy {
    fn splat(value: u16) -> Self;
    fn load(lanes: &Lanes) -> Self;
    fn store(self, lanes: &mut Lanes);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// Wraps on overflow.
    fn plus(self, other: Self) -> Self;
    /// For values under 2¹⁵.
    fn min(self, other: Self) -> Self;
    /// For values under 2¹⁵.
    fn max(self, other: Self) -> Self;
    /// A mask.
    fn equals(self, other: Self) -> Self;
    /// `self` where `condition`, which is under 2¹⁵, is not 0; and 0 elsewhere.
    fn when(self, condition: Self) -> Self;
    /// One bit for each lane of a mask.
    fn bits(self) -> u16;

    /// Clears each lane's lowest set bit.
    #[inline(always)]
    fn but_lowest(self) -> Self {
        self.and(self.plus(Self::splat(u16::MAX)))
    }

    /// A mask of the lanes with at most one bit set.
    #[inline(always)]
    fn is_single(self) -> Self {
        self.but_lowest().equals(Self::splat(0))
    }
}

macro_rules! lanewise {
    ($($name:ident($a:ident, $b:ident) = $result:expr;)*) => {$(
        #[inline(always)]
        fn $name(mut self, other: Self) -> Self {
            for lane in 0..LANES {
                let ($a, $b) = (self.0[lane], other.0[lane]);
                self.0[lane] = $result;
            }
            self
        }
    )*};
}

impl Vector for Lanes {
    lanewise! {
        and(a, b) = a & b;
        or(a, b) = a | b;
        without(a, b) = a & !b;
        plus(a, b) = a.wrapping_add(b);
        min(a, b) = (a as i16).min(b as i16) as u16;
        max(a, b) = (a as i16).max(b as i16) as u16;
        equals(a, b) = u16::from(a == b).wrapping_neg();
        when(a, b) = a & !u16::from(b == 0).wrapping_neg();
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        *lanes
    }

    #[inline(always)]
    fn store(self, lanes: &mut Lanes) {
        *lanes = self;
    }

    #[inline(always)]
    fn bits(self) -> u16 {
        (0..LANES).fold(0, |bits, lane| bits | self.0[lane] & (1 << lane))
    }
}
