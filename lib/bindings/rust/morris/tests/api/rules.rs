use crate::{create_temporary_directory, get_error_kind};
use morris::{ErrorKind, Game, Point, Result, Rules, Side};

const ROW: &str = "name: row\ntitle: Eine Reihe für zwei\ndescription: Short.\naliases: [a, b]\n\
                   points: [a1, b1, c1]\nedges: [[a1, b1, c1]]\nhand: {white: 2, black: 1}\n\
                   own_lines: {white: [[a1, b1], [b1, c1]]}\n";

#[test]
fn every_shipped_game_loads_and_round_trips() -> Result<()> {
    assert!(Rules::shipped_games().any(|name| name == "achi"));
    for name in Rules::shipped_games() {
        let rules = Rules::load(name, "")?;
        assert_eq!(rules.name(), name);
        assert_eq!(
            rules.to_string().parse::<Rules>()?.fingerprint(),
            rules.fingerprint()
        );
    }
    Ok(())
}

#[test]
fn labels_and_options() -> Result<()> {
    let rules = Rules::parse(ROW, "repetition=0")?;
    assert_eq!(
        (rules.title(), rules.description()),
        ("Eine Reihe für zwei", "Short.")
    );
    assert!(rules.aliases().eq(["a", "b"]));
    assert_eq!((rules.hand(Side::White), rules.hand(Side::Black)), (2, 1));
    assert_eq!(
        Rules::option_keys()
            .filter_map(|key| rules.option(key))
            .count(),
        Rules::option_keys().len()
    );
    assert_eq!((rules.option("colour"), rules.option("a\0")), (None, None));
    assert_ne!(rules.fingerprint(), rules.value_fingerprint());
    assert_eq!(rules.max_removals(), 0);
    assert!(rules.max_turns() >= 3 && rules.max_steps() >= 3 && rules.max_text() > 9);
    Ok(())
}

#[test]
fn the_board() -> Result<()> {
    let rules: Rules = ROW.parse()?;
    let [a, b, c] = [0, 1, 2].map(Point::new);
    assert!(rules.points().eq([a, b, c]));
    assert_eq!(
        (rules.point("B1"), rules.point_name(c)),
        (Some(b), Some("c1"))
    );
    assert_eq!(rules.coordinates(c), Some((3.0, 1.0)));
    assert_eq!(rules.neighbours(b), [a, c]);
    assert!(rules.edges().eq([(a, b), (b, c)]));
    assert!(rules.lines().eq([[a, b], [b, c]]));
    assert!(rules.line_counts_for(1, Side::White) && !rules.line_counts_for(1, Side::Black));
    assert_eq!(
        (rules.symmetry_count(), rules.symmetry(1)),
        (2, vec![c, b, a])
    );
    assert_eq!(
        (rules.inverse_symmetry(1), rules.inverse_symmetry(2)),
        (Some(1), None)
    );
    Ok(())
}

#[test]
fn numbers_out_of_range_never_wrap_round() -> Result<()> {
    let rules: Rules = ROW.parse()?;
    for index in [3, usize::MAX, usize::MAX / 2 + 1] {
        assert_eq!(rules.point_name(Point::new(index)), None);
        assert_eq!(rules.coordinates(Point::new(index)), None);
        assert!(rules.line(index).is_empty() && rules.symmetry(index).is_empty());
    }
    assert_eq!(rules.point("a1\0"), None);
    Ok(())
}

#[test]
fn errors_carry_the_place_and_the_message() {
    let error = "points: [a]\nhnad: 3\n".parse::<Rules>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Definition);
    assert_eq!(
        (error.line(), error.column(), error.token()),
        (Some(2), Some(1), Some("hnad"))
    );
    assert!(error.to_string().ends_with("did you mean \"hand\"?"));
    assert_eq!(get_error_kind(Game::new("chess")), ErrorKind::NotFound);
    assert_eq!(get_error_kind(Game::new("achi\0")), ErrorKind::Argument);
    assert_eq!(get_error_kind(Rules::parse("", "")), ErrorKind::Definition);
}

#[test]
fn only_the_file_loaders_open_files() -> Result<()> {
    let path = create_temporary_directory("rules").join("row.yaml");
    std::fs::write(&path, ROW).unwrap();
    assert_eq!(Rules::load_file(&path, "hand=1")?.hand(Side::White), 1);
    assert_eq!(Rules::open(&path, "")?.name(), "row");
    assert_eq!(Rules::open("morris", "")?.name(), "nine-mens-morris");
    assert_eq!(
        get_error_kind(Game::new(path.to_str().unwrap())),
        ErrorKind::NotFound
    );
    Ok(())
}

#[test]
fn sides_as_text() {
    assert_eq!("BLACK".parse::<Side>().unwrap(), !Side::White);
    assert_eq!(Side::White.to_string(), "White");
    assert_eq!(get_error_kind("red".parse::<Side>()), ErrorKind::Notation);
}
