//! A game being played.

use super::{
    SIDE_WIDTH, best_lines, board, divide, is_too_small, least_size, legend, move_list, room, side_panel, title_bar,
};
use crate::command::Command;
use crate::keys::{self, Binding};
use crate::painter::{Painter, inset, row, width, wrap};
use crate::room::Visit;
use crate::settings::Settings;
use crate::sound::Speaker;
use crossterm::event::{MouseButton, MouseEventKind};
use parlor_core::action::Player;
use parlor_core::job::Question;
use parlor_core::panel::{ExerciseKind, Panel, Tone};
use parlor_core::terminal::{Position, Rect, Size};
use parlor_core::{Description, Input, Invalid, Phase, text};
use parlor_host::{AnyComponent, ComponentId, Host};
use serde_json::Map;
use std::time::{Duration, Instant};

const DOUBLE_CLICK: Duration = Duration::from_millis(400);

pub(crate) struct Play {
    pub id: ComponentId,
    pub description: Description,
    /// The game was opened without the menu, so leaving it ends the program.
    pub alone: bool,
    /// Where the panel beside the board is, if there was room for it.
    pub side: Option<Rect>,
    pub speaker: Option<Speaker>,
    /// The message, if it was too long for its rows.
    pub cut_message: Option<String>,
    targets: Vec<(Rect, String)>,
    press: Option<Press>,
    last_click: Option<(String, Instant)>,
}

/// The mouse button is down.
struct Press {
    target: Option<String>,
    is_drag: bool,
}

impl Play {
    pub fn new(host: &mut Host, id: ComponentId, alone: bool) -> Result<Self, Invalid> {
        host.with(id, |game| game.set(&Map::from_iter([("real_time".to_owned(), true.into())])))??;
        let entry = host.catalogue().find(host.component(id)?.info().name)?;
        let (description, info) = (entry.describe(), entry.info());
        let speaker = (!entry.info().sounds.is_empty()).then(|| Speaker::new(entry.clone()));
        if host.statistics(info.name).is_ok_and(|statistics| statistics.totals().is_empty()) {
            host.with(id, |game| {
                if game.panel().message.is_none() && !info.tip.is_empty() {
                    game.say(Tone::Plain, info.tip);
                }
            })?;
        }
        Ok(Self {
            id,
            description,
            alone,
            side: None,
            speaker,
            cut_message: None,
            targets: Vec::new(),
            press: None,
            last_click: None,
        })
    }

    /// The inputs that a mouse event amounts to.
    pub fn point(&mut self, kind: MouseEventKind, position: Position) -> Vec<Input> {
        let target = self.targets.iter().rfind(|(area, _)| area.contains(position)).map(|(_, id)| id.clone());
        let mut inputs = vec![Input::Hover { target: target.clone() }];
        match (kind, &mut self.press) {
            (MouseEventKind::Down(MouseButton::Left), _) => self.press = Some(Press { target, is_drag: false }),
            (MouseEventKind::Drag(_), Some(Press { target: Some(from), is_drag }))
                if !*is_drag && Some(&*from) != target.as_ref() =>
            {
                *is_drag = true;
                inputs.push(Input::Grab { target: from.clone() });
            }
            (MouseEventKind::Up(_), Some(_)) => inputs.extend(self.release(target)),
            _ => {}
        }
        inputs
    }

    fn release(&mut self, target: Option<String>) -> Vec<Input> {
        match (self.press.take(), target) {
            (Some(Press { target: Some(from), is_drag: true }), Some(to)) => vec![Input::Drop { from, to }],
            (_, None) => vec![Input::Click { target: None }],
            (_, Some(target)) => {
                let is_second =
                    self.last_click.take().is_some_and(|(last, when)| last == target && when.elapsed() < DOUBLE_CLICK);
                self.last_click = (!is_second).then(|| (target.clone(), Instant::now()));
                let click = Input::Click { target: Some(target.clone()) };
                [click].into_iter().chain(is_second.then_some(Input::DoubleClick { target })).collect()
            }
        }
    }

    pub fn draw(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        game: &dyn AnyComponent,
        settings: &Settings,
        has_releases: bool,
        visit: Option<&Visit>,
    ) {
        let (least, panel) = (least_size(game), game.panel());
        (self.targets, self.side) = (Vec::new(), None);
        if is_too_small(painter, area, Size::new(least.width, least.height + 4)) {
            return;
        }
        let (bindings, reflexes) = (keys::live(settings, game), game.info().reflexes);
        let [top, mut main, mut message, bottom] = divide(area);
        if reflexes {
            // The board gets every row but the legends'. A message that matters is drawn over the last two.
            (main.height, message.y) = (main.height + 2 - u16::from(panel.shares_keyboard), message.y + 1);
        }
        let rest = title_bar(painter, top, game.info().title);
        let rest = painter.left(rest, &format!(" · {}  ", text::printable(&panel.variant)), painter.ink("muted"));
        let rest = match panel.status.phase {
            Phase::Study => painter.left(rest, " Study ", painter.paint("on-accent", "accent").bold()),
            Phase::Setup => painter.left(rest, " Set up ", painter.paint("on-accent", "accent").bold()),
            _ => painter.left(rest, "Play ", painter.ink("muted")),
        };
        let mut figures = vec![text::clock(Duration::from_millis(panel.elapsed_ms))];
        if main.width >= least.width + SIDE_WIDTH && !panel.paused {
            main.width -= SIDE_WIDTH;
            let side = *self.side.insert(Rect { x: main.right(), width: SIDE_WIDTH, ..main });
            let (spare, is_studying) = (main.width - least.width, panel.status.phase == Phase::Study);
            if panel.lesson.is_some_and(|lesson| lesson.kind == ExerciseKind::Drill) {
                painter.paragraph(inset(side, 1), &format!("\n{}", panel.about.join("\n\n")), painter.ink("ink"));
            } else if (is_studying || !game.info().sides.is_empty()) && spare >= move_list::LEAST_WIDTH {
                let width = match is_studying {
                    true => (spare * 2 / 3).clamp(move_list::LEAST_WIDTH, move_list::STUDY_WIDTH),
                    false => (spare / 2).clamp(move_list::LEAST_WIDTH, move_list::FULL_WIDTH),
                };
                main.width -= width;
                draw_record(painter, Rect { x: main.right(), width, ..main }, &panel);
                side_panel::draw(painter, side, &panel, &bindings, game.info(), visit);
            } else if is_studying
                && visit.is_none()
                && panel.activity.as_ref().is_none_or(|job| matches!(job.kind, Question::Attempt | Question::Threat))
            {
                main.width -= spare.min(move_list::LEAST_WIDTH);
                draw_record(painter, Rect { x: main.right(), width: side.right() - main.right(), ..main }, &panel);
            } else {
                side_panel::draw(painter, side, &panel, &bindings, game.info(), visit);
            }
        } else {
            figures.splice(..0, panel.facts.iter().map(|fact| format!("{} {}", fact.label, fact.value)));
        }
        if reflexes {
            let mode = if has_releases { "hold or tap" } else { "taps only" };
            figures = vec![format!("Keys: {mode}  {} menu", keys::first(&bindings, "cancel"))];
        }
        let figures = visit.map_or(figures, |visit| room::figures(visit, self.side.is_some())).join("  ");
        if let Some(opening) = &panel.opening {
            let room = usize::from(rest.width.saturating_sub(width(&figures) + 4));
            painter.left(rest, &format!(" {}", text::shorten(opening, room)), painter.ink("muted"));
        }
        painter.right(rest, &figures, painter.ink("ink"));
        painter.fill(bottom, "raised");
        let is_steered = reflexes && panel.status.phase != Phase::Study;
        match panel.activity.as_ref().is_some_and(|job| job.showing) {
            false if is_steered && panel.shares_keyboard => {
                legend::draw(painter, row(area, bottom.y - 1), &bindings, Player::Left);
                legend::draw(painter, bottom, &bindings, Player::Right);
            }
            false if is_steered => legend::draw(painter, bottom, &bindings, Player::Alone),
            _ if visit.is_some() => painter.key_bar(inset(bottom, 1), room_bar(&bindings, game.least_size().is_none())),
            _ => painter.key_bar(inset(bottom, 1), self.key_bar(&panel, &bindings, game.least_size().is_none())),
        }
        if !panel.paused {
            self.cut_message = None;
            self.targets = board(painter, main, game);
            if !reflexes || panel.message.as_ref().is_some_and(|it| it.tone != Tone::Plain) {
                self.cut_message = draw_message(painter, message, &panel, self.side.is_none());
            }
            if self.cut_message.is_some() {
                let more = format!("… {} shows all", keys::first(&bindings, "help"));
                painter.right(row(message, 1), &more, painter.ink("accent").bold());
            }
        }
    }

    fn key_bar(
        &self,
        panel: &Panel,
        bindings: &[Binding],
        is_typed: bool,
    ) -> Vec<(String, &'static str, Option<Command>)> {
        let leave = ("leave", if self.alone { "quit" } else { "menu" });
        let entries: Vec<_> = match &panel.activity {
            Some(job) if job.showing => {
                let pause = ("pause", if job.paused { "resume" } else { "pause" });
                let pace = [("step", "step"), ("faster", "faster"), ("slower", "slower"), ("last", "skip")];
                [pause].into_iter().chain(pace).chain([("cancel", "stop"), leave]).collect()
            }
            _ if let Some(lesson) = panel.lesson => {
                let next = (
                    "learn",
                    if lesson.settled {
                        "next"
                    } else if lesson.strayed {
                        "try again"
                    } else {
                        "skip"
                    },
                );
                let more = if lesson.settled { ("forward", "follow the line") } else { ("answer", "answer") };
                let more = (!lesson.settled || panel.can_redo).then_some(more);
                [("help", "help"), next].into_iter().chain(more).chain([("cancel", "stop"), leave]).collect()
            }
            _ if panel.status.phase == Phase::Study => {
                let short = [
                    ("study", "play on"),
                    ("learn", "learn"),
                    ("analysis", "analysis"),
                    ("leave_line", "leave"),
                    ("promote_line", "promote"),
                    ("delete_line", "delete"),
                    ("restore_line", "restore"),
                    ("play_from_here", "play from here"),
                ];
                let offered =
                    short.into_iter().filter(|(action, _)| panel.buttons.iter().any(|it| it.action == *action));
                let steps = [
                    ("help", "help"),
                    ("back", "back"),
                    ("forward", "on"),
                    ("next_line", "line"),
                    // A game for one has too many moves to step through.
                    if panel.record.entries.iter().any(|it| it.side.is_some()) {
                        ("comment", "comment")
                    } else {
                        ("play_through", "replay")
                    },
                ];
                steps
                    .into_iter()
                    .chain(offered)
                    .chain(panel.collection.map(|_| ("games", "games")))
                    .chain([leave])
                    .collect()
            }
            _ => {
                let usual = [
                    ("undo", "undo"),
                    ("redo", "redo"),
                    ("new_game", "new game"),
                    ("pause", "pause"),
                    ("options", "options"),
                ];
                let games = panel.collection.map(|_| ("games", "games"));
                let typing = is_typed.then_some(("activate", "type"));
                [("help", "help")]
                    .into_iter()
                    .chain(typing)
                    .chain(games)
                    .chain(usual)
                    .chain([leave, ("study", "study"), ("my_games", "my games")])
                    .collect()
            }
        };
        entries
            .into_iter()
            .map(|(action, label)| (keys::first(bindings, action), label, Some(Command::Act(action.into()))))
            .collect()
    }
}

fn room_bar(bindings: &[Binding], is_typed: bool) -> Vec<(String, &'static str, Option<Command>)> {
    let usual = [("cancel", "room"), ("back", "back"), ("forward", "on"), ("undo", "undo"), ("restart", "restart")];
    let entries = [("help", "help")].into_iter().chain(is_typed.then_some(("activate", "type"))).chain(usual);
    let entry = |(action, label): (&str, _)| (keys::first(bindings, action), label, Some(Command::Act(action.into())));
    entries.chain([("leave", "quit")]).map(entry).filter(|(key, ..)| !key.is_empty()).collect()
}

fn draw_record(painter: &mut Painter<'_>, area: Rect, panel: &Panel) {
    let below = panel.lines.as_ref().map_or(area, |lines| best_lines::draw(painter, area, lines));
    move_list::draw(painter, below, &panel.record);
}

/// The last message, with a sign for its tone. With no side panel, the outlook stands in for a plain one.
/// Gives the words back if they did not fit.
fn draw_message(painter: &mut Painter<'_>, area: Rect, panel: &Panel, lacks_side: bool) -> Option<String> {
    let outlook = panel.outlook.as_ref().filter(|_| lacks_side).map(|outlook| (Tone::Coach, &outlook.text));
    let message = panel.message.as_ref().map(|message| (message.tone, &message.text));
    let (tone, words) = message.filter(|(tone, _)| *tone != Tone::Plain).or(outlook).or(message)?;
    let (sign, color) = match tone {
        Tone::Coach => ("◆", "hint"),
        Tone::Problem => ("✗", "bad"),
        Tone::Success => ("✓", "good"),
        _ => (" ", "muted"),
    };
    let needed = wrap(words, area.width.saturating_sub(2)).len();
    let rows = needed.min(area.height.into()) as u16;
    painter.fill(Rect { x: area.x - 1, width: area.width + 2, height: rows, ..area }, "back");
    let rest = painter.left(row(area, 0), &format!("{sign} "), painter.ink(color).bold());
    painter.paragraph(Rect { height: area.height, ..rest }, words, painter.ink(color));
    (needed > rows.into()).then(|| words.clone())
}
