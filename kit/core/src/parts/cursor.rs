//! The targets that the player is pointing at: the keyboard cursor, the pointer, and what is picked up.

use parlor_view::scene::{Scene, Target};

#[derive(Default)]
pub(crate) struct Cursor {
    target: Option<String>,
    /// Where the cursor last was, for when its target has gone.
    cell: (i32, i32),
    hover: Option<String>,
    held: Option<String>,
}

impl Cursor {
    pub fn target(&self) -> Option<&str> {
        self.target.as_deref()
    }

    pub fn hover(&self) -> Option<&str> {
        self.hover.as_deref()
    }

    pub fn held(&self) -> Option<&str> {
        self.held.as_deref()
    }

    pub fn set_target(&mut self, id: String) {
        self.target = Some(id);
    }

    pub fn set_hover(&mut self, id: Option<String>) {
        self.hover = id;
    }

    pub fn hold(&mut self, id: Option<String>) {
        self.held = id;
    }

    pub fn focus(&mut self, target: &Target) {
        (self.target, self.cell) = (Some(target.id.clone()), (target.column, target.row));
    }

    /// The cursor's target, or the nearest one if that has gone.
    pub fn find<'a>(&self, scene: &'a Scene) -> Option<&'a Target> {
        let (column, row) = self.cell;
        let nearest = || scene.targets.iter().min_by_key(|it| ((it.column - column).abs(), (it.row - row).abs()));
        self.target().and_then(|id| scene.target(id)).or_else(nearest)
    }

    /// Takes one step of `(columns, rows)`. The first key only shows the cursor. False in a scene with no targets.
    pub fn step(&mut self, scene: &Scene, step: (i32, i32)) -> bool {
        let Some(here) = self.find(scene) else { return false };
        let next = self.target().and_then(|_| neighbour(scene, here, step));
        self.hover = None;
        self.focus(next.unwrap_or(here));
        true
    }
}

/// Where one step from a target leads. It wraps at the edges.
fn neighbour<'a>(scene: &'a Scene, from: &Target, (right, down): (i32, i32)) -> Option<&'a Target> {
    let offsets = |target: &Target| {
        let (columns, rows) = (target.column - from.column, target.row - from.row);
        (columns * right + rows * down, (columns * down + rows * right).abs())
    };
    let others = scene.targets.iter().filter(|target| offsets(target).0 != 0);
    others.min_by_key(|target| match offsets(target) {
        // Up and down keep to their column. Left and right go to the next column, however short it is.
        (ahead, aside) if down != 0 => (aside, ahead < 0, ahead, 0),
        (ahead, aside) => (0, ahead < 0, ahead, aside),
    })
}

#[test]
fn the_cursor_wraps_and_finds_short_columns() {
    let mut scene = Scene::default();
    for (column, row) in [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0), (2, 1), (2, 2)] {
        scene.targets.push(Target::new(format!("{column}{row}"), "", [0.0; 4], (column, row)));
    }
    let step = |from, by| neighbour(&scene, scene.target(from).unwrap(), by).unwrap().id.as_str();
    assert_eq!(step("00", (0, 1)), "01");
    assert_eq!(step("02", (0, 1)), "00");
    assert_eq!(step("02", (1, 0)), "10");
    assert_eq!(step("01", (-1, 0)), "21");
}
