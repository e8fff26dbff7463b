use crate::support::Home;
use serde_json::Value;

#[test]
fn deals_are_solved_in_order_and_summed_up() {
    let home = Home::new();
    let deals = home.run("klondike deal -n 12", "").out;
    let input = format!("{deals}{}\n", deals[..155].replace("AS", "AH"));
    let run = home.run("klondike solve --threads 1", &input);
    assert_eq!((run.code, &home.run("klondike solve --threads 4", &input).out), (1, &run.out));
    let words: Vec<_> = run.out.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(words.join(" "), "loss win loss win win win win win win loss win win invalid");
    let summary = "12 deals: 9 won, 3 lost, 0 unknown. Win rate 75.00% (95% interval 46.77% to 91.11%).";
    assert_eq!(run.err, format!("parlor: standard input: line 13: AH is doubled, and AS is missing\n{summary}\n"));

    let json: Value = serde_json::from_str(&home.run("klondike solve --json", &deals[156..312]).out).unwrap();
    assert_eq!(json["moves"].as_array().unwrap().len(), run.out.lines().nth(1).unwrap().split(' ').count() - 1);
    let second: Value = serde_json::from_str(&home.run("klondike deal 2 --json", "").out).unwrap();
    assert_eq!((second["number"].as_u64(), second["deal"].as_str()), (Some(2), deals.lines().nth(1)));
    for wrong in ["--draw 2", "--passes 0", "--timeout -1", "--timeout nan", "--memory 0"] {
        assert_eq!(home.run(&format!("klondike solve {wrong}"), "").code, 2, "{wrong}");
    }
}

#[test]
fn a_printed_solution_wins_the_numbered_deal_line_by_line() {
    let home = Home::new();
    let solution = home.run("klondike solve --draw 1", home.run("klondike deal 2", "").out).out;
    let out =
        home.run("play klondike --plain --deal 2 --draw 1 --auto-finish off", solution[4..].replace(' ', "\n")).out;
    assert!(out.contains("All the cards are home after") && !out.contains("cannot"), "{out}");
}

#[test]
fn the_plain_commands_take_any_case_and_the_columns_stand_side_by_side() {
    let home = Home::new();
    let board = "Talon: 9D KS QS JS TS 9S\nFoundations: 9C 8D KH\n<2S> <3S> <4S> AS\nTC\n<5S> <6S> JD\n<7S> <8S> KD\n\
                 <TD> <JC> <QC> QD\nKC\n:";
    std::fs::write(home.0.path().join("board.txt"), board).unwrap();
    let typed =
        "MoveAce as\nmove 10c Jd\nMOVEKING KD\nNewCard\nmove 9d\nundo\nmove b-TC\nhint\nhelp\nNEWGAME\nQuit\nnewcard\n";
    let out = home.run("play klondike board.txt --plain --draw 1", typed).out;
    for expected in [
        "2-----  0-----  2-----  1-----  3-----  0-----  0-----\n\
         b-4S    r-KD    r-JD    b-8S    r-QD    b-KC\n                b-10C\n",
        "Stock: 5 cards. Waste: r-9D",
        "Foundations: b-10C, r-8D, r-KH, b-AS",
        "moveking KS",
        "0-----  1-----  2-----  3-----  4-----  5-----  6-----",
    ] {
        assert!(out.contains(expected), "{expected}\n{out}");
    }
    assert_eq!(out.matches("Drew").count(), 1);
}

#[test]
fn advice_goes_as_far_as_the_next_unknown_card() {
    let home = Home::new();
    let board = |column: &str| {
        format!(
            "Talon: QC QD KD\nWaste: KS QS JS KH JD JC TS\nFoundations: 9C 9D 8H 9S\nJH TC\n{column}{}",
            "\n:".repeat(5)
        )
    };
    let unknown = board("<??> <??> <??> <??> 9H");
    let advice = home.run("klondike advise --passes 1 --think 5000", &unknown).out;
    assert!(advice.starts_with("0.7") && advice.contains("\t") && advice.contains("9H:2"), "{advice}");
    let json: Value =
        serde_json::from_str(&home.run("klondike advise --vegas --passes 1 --json", &unknown).out).unwrap();
    assert!((json["cards"].as_f64().unwrap() - 48.75).abs() < 0.5 && json["proved"] == false, "{json}");
    let lost = "Talon: KS QS QH QD KD\nFoundations: 9C JD 9H 9S\n?? ?? ?? JC TH\n?? ?? JS\nKH\n:\n:\n:\n:";
    assert_eq!(home.run("klondike advise", lost).out, "0.000\tresign\n");

    let named = home.run("klondike advise --passes 1", board("<TH> <KC> <TD> <QH> 9H"));
    assert_eq!(named.out, home.run("klondike advise --passes 1", &unknown).out);
    assert!(named.err.contains("does not use the face-down cards"), "{}", named.err);
    let doubled = home.run("klondike advise", board("<??> <??> <??> <??> 9S"));
    assert_eq!((doubled.code, doubled.err.as_str()), (1, "parlor: standard input: line 1: 9S is there twice\n"));
}

#[test]
fn a_trial_plays_each_deal_and_gives_the_win_rate() {
    let home = Home::new();
    let deals = home.run("klondike deal -n 3", "").out + "AS 2S 3S\n";
    let run = home.run("klondike trial --effort 0 --known-stock", &deals);
    let words: Vec<_> = run.out.lines().map(|line| line.split('\t').next().unwrap()).collect();
    assert_eq!((run.code, words[0], words[2], words[3]), (1, "loss", "loss", "invalid"));
    assert!(run.err.contains("\n3 deals: ") && run.err.contains("95% interval"), "{}", run.err);
    let grades = home.run("klondike grade", &deals).out;
    let grades: Vec<_> = grades.lines().collect();
    assert!(grades[0] == "ungraded" && ["easy", "medium", "hard"].contains(&grades[1]) && grades[3] == "invalid");
}
