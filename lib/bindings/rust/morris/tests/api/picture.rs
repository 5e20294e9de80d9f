use crate::{get_error_kind, make_game};
use morris::*;

#[test]
fn svg_options_change_the_picture() -> Result<()> {
    let game = make_game("achi", "b2 a1 c3");
    assert_eq!(game.to_string().matches('W').count(), 2);
    assert_eq!(game.svg(), game.svg_with(SvgOptions::new())?);
    let svg = game.svg_with(SvgOptions::new().width(321).caption("a < b"))?;
    assert!(svg.contains("width=\"321\"") && svg.contains("a &lt; b"));
    assert_ne!(
        game.svg(),
        game.svg_with(SvgOptions::new().hide_hands(true))?
    );
    assert_ne!(
        game.svg(),
        game.svg_with(SvgOptions::new().highlights(&[Point::new(8)]))?
    );
    assert_eq!(
        get_error_kind(game.svg_with(SvgOptions::new().highlights(&[Point::new(9)]))),
        ErrorKind::Argument
    );
    Ok(())
}

#[test]
fn arrows_names_and_colors_are_passed() -> Result<()> {
    let game = make_game("achi", "b2");
    let arrows = &game.legal_turns()[..2];
    let options = SvgOptions::new().arrows(arrows).arrow_colors(&["#123456"]);
    let svg = game.svg_with(options.white_name("A & B").board_color("#abcdef"))?;
    assert!(
        ["#123456", "A &amp; B", "#abcdef"]
            .iter()
            .all(|text| svg.contains(text))
    );
    assert_eq!(
        get_error_kind(game.svg_with(options.line_color("red"))),
        ErrorKind::Argument
    );
    assert!(
        game.diagram_with(DiagramOptions::new().show_last_turn(true))
            .contains("[W]")
    );
    Ok(())
}

#[test]
fn hit_testing_inverts_the_layout() -> Result<()> {
    let (rules, options) = (
        Rules::load("morris", "")?,
        SvgOptions::new().width(300).flip(true),
    );
    for point in rules.points() {
        let (x, y, _) = rules.locate_point_in_svg(options, point).unwrap();
        assert_eq!(rules.find_point_in_svg(options, x, y), Some(point));
    }
    assert_eq!(rules.locate_point_in_svg(options, Point::new(24)), None);
    Ok(())
}

#[test]
fn a_review_is_plotted() -> Result<()> {
    let mut record = Record::new(&make_game("tic-tac-toe", "a1 b1"))?;
    let empty_plot = record.plot_evaluations(PlotOptions::new())?;
    let mut engine = Engine::new(record.game().rules())?;
    record.evaluate_turns(&mut engine, Search::new(), |_, _| true)?;
    assert!(record.main_line_node(2).unwrap().evaluation() > Some(Candidate::ESTIMATE_LIMIT));
    assert_ne!(record.plot_evaluations(PlotOptions::new())?, empty_plot);
    Ok(())
}
