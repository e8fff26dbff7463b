//! The path round a set of squares.

use crate::board::SIDES;

type Point = (i8, i8);

/// SVG path data for squares of this `side`, drawn `inset` inside their edges, with corners of this `radius`.
pub(super) fn outline(squares: &[Point], side: f32, inset: f32, radius: f32) -> String {
    // Each open side as its start and direction, with the square on its right.
    let mut edges: Vec<(Point, Point)> = Vec::new();
    for &(x, y) in squares {
        for (out, start) in SIDES.into_iter().zip([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]) {
            if !squares.contains(&(x + out.0, y + out.1)) {
                edges.push((start, right_of(out)));
            }
        }
    }
    let mut path = String::new();
    while let Some(&(mut at, mut heading)) = edges.first() {
        let mut command = 'M';
        loop {
            at = (at.0 + heading.0, at.1 + heading.1);
            let right = right_of(heading);
            let find = |way| edges.iter().position(|&edge| edge == (at, way));
            let Some(next) = [right, heading, (-right.0, -right.1)].into_iter().find_map(find) else { break };
            let (_, onward) = edges.remove(next);
            if onward != heading {
                let inward = (right.0 + right_of(onward).0, right.1 + right_of(onward).1);
                let point = |(across, down): Point, reach: f32| {
                    let x = f32::from(at.0) * side + f32::from(inward.0) * inset + f32::from(across) * reach;
                    let y = f32::from(at.1) * side + f32::from(inward.1) * inset + f32::from(down) * reach;
                    format!("{x} {y}")
                };
                path +=
                    &format!("{command}{}Q{} {}", point(heading, -radius), point(heading, 0.0), point(onward, radius));
                command = 'L';
            }
            heading = onward;
            if next == 0 {
                break;
            }
        }
        path.push('Z');
    }
    path
}

fn right_of((across, down): Point) -> Point {
    (-down, across)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holes_and_touching_corners_get_loops_of_their_own() {
        let count = |squares: &[Point]| ['Z', 'Q'].map(|mark| outline(squares, 10.0, 1.0, 2.0).matches(mark).count());
        assert_eq!(count(&[(0, 0), (1, 0), (0, 1)]), [1, 6]);
        assert_eq!(count(&[(0, 0), (1, 1)]), [2, 8]);
        assert_eq!(count(&[(0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2)]), [2, 8]);
    }
}
