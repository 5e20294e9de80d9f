use crate::{create_temporary_directory, expect_callback_panic, get_error_kind, make_game};
use morris::{Engine, ErrorKind, Mark, Reader, Record, Refusal, Result, Rules, Search};
use std::error::Error as _;
use std::io::{self, Read};

const THREE_GAMES: &str = "[Variant \"achi\"]\n\n1. b2 a3 *\n\n\
                           [Variant \"achi\"]\n\n1. b2 b2 *\n\n\
                           [Variant \"tapatan\"]\n\n1. c1 *\n";

struct ReadWith<F>(F);

impl<F: FnMut(&mut [u8]) -> io::Result<usize>> Read for ReadWith<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.0)(buffer)
    }
}

#[test]
fn annotations_survive_a_round_trip() -> Result<()> {
    let game = make_game("tic-tac-toe", "a1 a2 b1 b2 c1");
    let mut record = Record::new(&game)?;
    let long = "wörter ".repeat(2000) + "ende";
    record.set_tag("Club", "Ö \"x\"")?;
    record.set_intro("Before")?;
    record.set_comment(3, &long)?;
    record.set_mark(3, Some(Mark::Blunder))?;

    let mut loaded: Record = record.clone().to_string().parse()?;
    assert!(
        loaded
            .tags()
            .any(|tag| tag == ("Club".into(), "Ö \"x\"".into()))
    );
    assert_eq!((loaded.intro(), loaded.comment(3)), ("Before".into(), long));
    assert_eq!(
        (loaded.mark(3).unwrap().to_string(), loaded.mark(0)),
        ("??".into(), None)
    );
    assert_eq!(
        (loaded.turns(), loaded.result()),
        (game.played_turns(), "1-0")
    );
    loaded.remove_tag("Club")?;
    assert_eq!(loaded.tag("Club"), None);
    assert_eq!(
        get_error_kind(loaded.set_tag("Result", "0-1")),
        ErrorKind::Argument
    );
    assert_eq!(
        get_error_kind(loaded.set_comment(5, "Too late")),
        ErrorKind::Argument
    );
    Ok(())
}

#[test]
fn playing_on_from_a_record() -> Result<()> {
    let mut record = Record::parse("1. b2 a3 (1... b3) 2. c3", Some(&Rules::load("achi", "")?))?;
    assert_eq!(
        (record.variations(1), record.game_at(1)?.turn_count()),
        ("(1... b3)".into(), 1)
    );
    let mut game = record.game().clone();
    game.play("a1")?;
    record.set_game(&game)?;
    assert_eq!(record.game().to_string(), game.to_string());
    drop(record);
    assert_eq!(game.turn_count(), 4);
    Ok(())
}

#[test]
fn text_in_another_encoding_is_kept_as_bytes() -> Result<()> {
    let record = Record::parse(b"[Variant \"achi\"]\n\n1. b2 {caf\xe9} *", None)?;
    assert_eq!(record.comment(0), "caf\u{fffd}");
    assert!(record.pgn_bytes().contains(&0xe9));
    Ok(())
}

fn expect_three_games<R>(mut reader: Reader<R>) {
    assert_eq!(reader.next().unwrap().unwrap().turns().len(), 2);
    let error = reader.next().unwrap().unwrap_err();
    assert_eq!((reader.game_number(), error.line()), (2, Some(7)));
    assert_eq!(error.objection().unwrap().refusal, Refusal::Occupied);
    assert_eq!(
        reader.next().unwrap().unwrap().game().rules().name(),
        "tapatan"
    );
    assert!(reader.next().is_none());
}

#[test]
fn every_kind_of_input_reads_alike() -> Result<()> {
    let path = create_temporary_directory("record").join("games.pgn");
    std::fs::write(&path, THREE_GAMES).unwrap();
    expect_three_games(Reader::open(&path, None)?);
    expect_three_games(Reader::from_bytes(THREE_GAMES.as_bytes(), None)?);

    let (mut rest, mut interrupted) = (THREE_GAMES.as_bytes(), false);
    let trickle = ReadWith(|buffer: &mut [u8]| {
        interrupted = !interrupted;
        match interrupted {
            true => Err(io::ErrorKind::Interrupted.into()),
            false => rest.read(&mut buffer[..1]),
        }
    });
    expect_three_games(Reader::new(trickle, None)?);
    assert_eq!(
        get_error_kind(Reader::open(path.with_extension("none"), None)),
        ErrorKind::NotFound
    );
    assert_eq!(Reader::from_bytes(b"", None)?.count(), 0);
    Ok(())
}

#[test]
fn forced_rules_override_the_tags() -> Result<()> {
    let mut reader = Reader::new(THREE_GAMES.as_bytes(), Some(&Rules::load("rota", "")?))?;
    reader.force_rules()?;
    assert_eq!(reader.next().unwrap()?.game().rules().name(), "rota");
    Ok(())
}

#[test]
fn a_failing_input_ends_the_reading_and_is_the_source() -> Result<()> {
    let broken = ReadWith(|_: &mut [u8]| Err(io::ErrorKind::BrokenPipe.into()));
    let mut reader = Reader::new(broken, None)?;
    let error = reader.next().unwrap().unwrap_err();
    let source: &io::Error = error.source().unwrap().downcast_ref().unwrap();
    assert_eq!(
        (error.kind(), source.kind()),
        (ErrorKind::Io, io::ErrorKind::BrokenPipe)
    );
    assert!(reader.next().is_none());

    let mut reader = Reader::new(ReadWith(|_: &mut [u8]| panic!("boom")), None)?;
    expect_callback_panic(|| reader.next());
    assert!(reader.next().is_none());
    Ok(())
}

#[test]
fn a_cancelled_review_changes_nothing() -> Result<()> {
    let mut record = Record::new(&make_game("tic-tac-toe", "a1 b1 b2"))?;
    let mut engine = Engine::new(record.game().rules())?;
    let before = record.to_string();
    let review = record.review_with_progress(&mut engine, Search::new(), |done, _| done < 2);
    assert_eq!(
        (get_error_kind(review), record.to_string()),
        (ErrorKind::Cancelled, before)
    );
    Ok(())
}

#[test]
fn a_tree_is_edited_and_round_trips() -> Result<()> {
    let mut record: Record =
        "[Variant \"morris\"] [TimeControl \"180+2\"] 1. d6 f4 2. d2".parse()?;
    let first = record.main_line_node(1).unwrap().id();
    let turn = record.game().rules().parse_turn("b4")?;
    let id = record.node_mut(first).add_turn(turn)?;
    let mut node = record.node_mut(id);
    node.set_comment("Passive")?;
    node.set_intro("Or")?;
    node.set_clock(Some(std::time::Duration::from_millis(61_500)))?;
    node.set_evaluation(Some(-25))?;

    let loaded: Record = record.to_string().parse()?;
    let node = loaded.main_line_node(1).unwrap().children().nth(1).unwrap();
    assert_eq!(
        (node.to_string(), node.comment(), node.intro()),
        ("1... b4".into(), "Passive".into(), "Or".into())
    );
    assert_eq!(
        (
            node.clock().unwrap().as_millis(),
            node.evaluation(),
            node.depth()
        ),
        (61_500, Some(-25), 2)
    );
    assert_eq!(node.to_game()?.last_turn(), node.turn());
    assert_eq!(
        loaded
            .time_controls()
            .map(|period| period.increment.as_secs())
            .collect::<Vec<_>>(),
        [2]
    );

    record.node_mut(id).promote()?;
    assert!(
        record
            .root()
            .main_line()
            .map(morris::Node::id)
            .eq([first, id])
    );
    record.node_mut(id).move_to(1)?;
    record.node_mut(id).delete()?;
    assert!(record.node(id).is_none() && record.turns().len() == 3);
    assert_eq!(
        get_error_kind(record.node_mut(id).promote()),
        ErrorKind::Argument
    );
    Ok(())
}

#[test]
fn warnings_and_skipping_after_the_tags() -> Result<()> {
    let rules = Rules::load("morris", "")?;
    let text = "[White \"A\"]\n1. d6 d6 *\n\n[White \"B\"]\n1. d6 f4 2. d2 (2. d6) *\n";
    let mut reader = Reader::from_bytes(text.as_bytes(), Some(&rules))?;
    for name in ["A", "B"] {
        assert_eq!(reader.read_tags().unwrap()?.tag("White").unwrap(), name);
    }
    let locations: Vec<_> = reader
        .next()
        .unwrap()?
        .warnings()
        .map(|warning| (warning.line(), warning.column()))
        .collect();
    assert_eq!(locations, [(Some(5), Some(20))]);
    Ok(())
}
