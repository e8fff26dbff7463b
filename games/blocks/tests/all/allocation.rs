use parlor_blocks::{Physics, Start, Step, Well};

#[test]
fn a_well_allocates_nothing_as_it_is_played() {
    let mut well = Well::new(Physics::new(3).at_level(12, true), &Start::default()).unwrap();
    let counted = allocation_counter::measure(|| {
        for (tick, step) in (0..20_000).zip([Step::FarLeft, Step::Hold, Step::Clockwise, Step::FarRight].iter().cycle())
        {
            well.tick(&mut |_| {});
            if tick % 25 == 0 {
                well.step(*step, &mut |_| {});
                well.receive(u8::from(tick % 200 == 0), 3);
            }
        }
    });
    assert!(well.pieces() > 10 && well.top_out().is_some());
    assert_eq!(counted.count_total, 0);
}
