//! The evaluation's weights, in rows of attack. `tuning.rs` makes them by self-play.

macro_rules! weights {
    ($($name:ident: $value:expr,)*) => {
        /// What each feature of a move or a field is worth.
        #[derive(Clone, Copy, Debug)]
        pub(super) struct Weights {
            $(pub(super) $name: f32,)*
        }

        impl Weights {
            /// The best found so far.
            pub const TUNED: Self = Self { $($name: $value,)* };

            /// Each weight with its name.
            #[cfg(feature = "tuning")]
            pub fn named(&mut self) -> Vec<(&'static str, &mut f32)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

weights! {
    single: -0.824,
    double: -1.483,
    triple: -2.098,
    quad: -0.500,
    mini: -0.649,
    spin_single: -0.158,
    spin_double: 0.309,
    spin_triple: 0.333,
    wasted_t: -0.531,
    impatience: 0.045,
    height: -0.043,
    high: -0.045,
    spawn_danger: -0.298,
    back_to_back: 0.933,
    combo: 0.203,
    held_t: 0.616,
    held_i: 0.261,
    slot_0: 0.778,
    slot_1: 2.062,
    slot_2: 1.665,
    slot_3: 3.492,
    second_slot: 0.538,
    well_at_wall: -0.368,
    well_near_wall: -0.317,
    well_third: 0.129,
    bumps: -0.050,
    cliffs: -0.058,
    shafts: -0.134,
    ready_rows: 0.107,
    stock: 0.024,
    row_edges: -0.146,
    holes: -0.251,
    overhangs: 0.467,
    lids: -0.459,
    cover: -0.090,
    holed_rows: -0.397,
    over_highest_hole: -0.048,
}
