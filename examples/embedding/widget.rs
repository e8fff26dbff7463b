//! A game as a widget in a ratatui program: tic-tac-toe beside some notes. Arrows and Enter play, and `q` quits.
//!
//! `cargo run -p parlor-examples --example widget`

use parlor_tictactoe::parlor_core::terminal::{Board, Depth, Theme};
use parlor_tictactoe::parlor_core::{Input, solver::Unlimited, two_players::Seat};
use parlor_tictactoe::{Component, Properties, TicTacToe};
use ratatui::Frame;
use ratatui::crossterm::event::{self, KeyCode};
use ratatui::layout::{Constraint, Layout};
use ratatui::widgets::{Block, Paragraph};
use std::error::Error;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn new_game() -> Outcome<Component<TicTacToe>> {
    let mut properties = Properties::default();
    properties.o = Seat::Computer;
    Ok(Component::new(properties, 7)?)
}

fn draw(frame: &mut Frame<'_>, game: &Component<TicTacToe>) {
    let [notes, board] = Layout::horizontal([Constraint::Fill(1); 2]).areas(frame.area());
    let message = game.panel().message.map(|message| message.text).unwrap_or_default();
    frame.render_widget(Paragraph::new(message).block(Block::bordered().title("My program")), notes);
    frame.render_widget(Board::new(game, Theme::new(true, Depth::Full)), board);
}

fn press(game: &mut Component<TicTacToe>, key: KeyCode) -> Outcome<()> {
    // Every action knows its usual keys, by names such as `Left`, `Enter` and `u`.
    let name = key.to_string();
    if let Some(action) = Component::<TicTacToe>::INFO.all_actions().find(|action| action.keys.contains(&&*name)) {
        game.input(&Input::action(action.name))?;
    }
    // The computer replies here. Longer searches belong on a thread, which `parlor-host` provides.
    game.run_jobs(&mut Unlimited);
    Ok(())
}

fn main() -> Outcome<()> {
    let mut game = new_game()?;
    ratatui::run(|terminal| {
        loop {
            terminal.draw(|frame| draw(frame, &game))?;
            match event::read()?.as_key_press_event().map(|key| key.code) {
                Some(KeyCode::Char('q')) => return Ok(()),
                Some(key) => press(&mut game, key)?,
                None => {}
            }
        }
    })
}

#[test]
fn a_key_plays_and_the_board_shows_it() {
    let mut game = new_game().unwrap();
    let mut terminal = ratatui::Terminal::new(ratatui::backend::TestBackend::new(80, 24)).unwrap();
    let before = terminal.draw(|frame| draw(frame, &game)).unwrap().buffer.clone();
    press(&mut game, KeyCode::Enter).unwrap();
    let after = terminal.draw(|frame| draw(frame, &game)).unwrap().buffer.clone();
    assert_eq!(game.session().played().len(), 2);
    assert!(terminal.backend().to_string().contains("O takes"));
    assert!(before.diff(&after).iter().any(|&(x, ..)| x >= 40));
}
