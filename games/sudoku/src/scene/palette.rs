//! The colours and the style sheet.

use parlor_core::style::Swatch;

macro_rules! palette {
    ($($hue:literal: $light:literal $dark:literal, $soft_light:literal $soft_dark:literal;)*) => {
        pub(crate) const PALETTE: &[Swatch] = &[
            Swatch::new("entry", 0x1a56b0, 0x8fc1ff),
            Swatch::new("seen", 0xf3eee1, 0x252d37),
            Swatch::new("chosen", 0xa5dccd, 0x1f5c53),
            Swatch::new("extra", 0xe6e4f6, 0x2f2f4c),
            Swatch::new("thread", 0xa09a8e, 0x77828f),
            Swatch::new("black", 0x16140f, 0x05070a),
            Swatch::new("white", 0xffffff, 0xf2f0ea),
            $(Swatch::new($hue, $light, $dark), Swatch::new(concat!($hue, "-soft"), $soft_light, $soft_dark),)*
        ];

        pub(crate) const SHEET: &str = concat!(
            include_str!("sheet.css"),
            $(
                ".", $hue, " { fill: var(--", $hue, "); }\n",
                ".", $hue, "-soft { fill: var(--", $hue, "-soft); }\n",
                ".in-", $hue, " { stroke: var(--", $hue, "); }\n",
            )*
        );
    };
}

// A digit must stay readable on each of them.
palette! {
    "grey": 0xc4c1b8 0x565f6d, 0xe2dfd7 0x39414c;
    "red": 0xf29c96 0x8f4040, 0xf9c3bd 0x5e2f33;
    "orange": 0xf6bb80 0x8a5a2b, 0xfcd7ae 0x5f4426;
    "yellow": 0xe9d560 0x776c22, 0xf8ee9f 0x57521f;
    "green": 0x93d98c 0x35753d, 0xc3ebb5 0x2c5230;
    "teal": 0x7fd6d0 0x21706e, 0xb2eae6 0x1d5154;
    "blue": 0x9cc8f5 0x33608f, 0xc3dcfa 0x29436a;
    "purple": 0xd3acf0 0x6d4a96, 0xe0cbf7 0x483568;
    "pink": 0xf5abd4 0x8c4470, 0xfad0e8 0x5e3050;
}
