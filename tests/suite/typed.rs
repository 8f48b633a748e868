//! Files as people type and paste them: each gives the clean file's world, or a refusal that names the cause.

use kindred::{
    formats::{self, Extra, Format, Loaded, Output, ReadError, ReadOptions, Warning},
    world::{CellGrid, Progress, Rect},
};

use crate::support::{GLIDER, pattern};

fn read(bytes: impl AsRef<[u8]>, by_name: Option<Format>) -> Result<Loaded, ReadError> {
    formats::read(bytes.as_ref(), by_name, &ReadOptions { seed: Some(1), ..ReadOptions::default() }, &Progress::new())
}

#[track_caller]
fn shape(text: &str, by_name: Option<Format>) -> CellGrid {
    let world = read(text, by_name).unwrap_or_else(|error| panic!("{text:?}: {error}")).world;
    world.grid().crop(world.frame())
}

#[track_caller]
fn assert_refused(text: &str, by_name: Option<Format>, word: &str) {
    let message = read(text, by_name).map(|loaded| loaded.world).unwrap_err().to_string();
    assert!(message.contains(word), "{text:?}: {message}");
}

#[test]
fn a_leading_exclamation_mark_means_plaintext_under_any_name() {
    for by_name in Format::ALL.map(Some).into_iter().chain([None]) {
        for text in ["! A glider\n.O.\n..O\nOOO\n", "!Name: Glider\n.O\n2.O\n3O\n", "!\n\t.*.\n\t..*\n\t***\n"] {
            assert_eq!(shape(text, by_name), pattern(GLIDER), "{text:?} as {by_name:?}");
        }
    }
}

#[test]
fn pattern_text_never_opens_as_an_empty_world() {
    assert_refused("#N Glider\n! found in 1970\n.O.\n..O\nOOO", Some(Format::Rle), "ended the pattern");
    assert_refused("x = 3, y = 3\n!\nbo$2bo$3o!", None, "ended the pattern");
    assert_refused("!Name: .O. ..O OOO", None, "only comments");
    assert_refused("#..\n##.\n", Some(Format::Life), "not a cell");
    assert_refused(".O.\n..O\nOOO\n", Some(Format::Rle), ".cells");
}

#[test]
fn cells_of_any_spelling_after_an_early_end_are_refused() {
    for text in [
        "x = 0, y = 0\n!\n.A$2.A$3A!",
        "x = 0, y = 0\n!\nAB!",
        "x = 0, y = 0\n!\nbo$ 2bo$ 3o! a glider",
        "x = 3, y = 3, rule = LifeHistory\n!comment\n.A$2.A$3A!",
        "#N g\n!\n.X.\n..X\nXXX",
        "#N g\n!\n.#.\n..#\n###",
        "#N g\n!\n-@-\n--@\n@@@",
    ] {
        assert_refused(text, Some(Format::Rle), "ended the pattern");
    }
}

#[test]
fn words_after_an_empty_pattern_are_not_cells() {
    assert_eq!(read("x = 0, y = 0\n!\nNOTE\nNothing here!", None).unwrap().world.grid().population(), 0);
}

#[test]
fn a_picture_does_not_pass_as_one_row_of_runs() {
    assert_refused("#C x\n..\n.o\noo", Some(Format::Rle), ".cells");
    assert_refused("#C for $5\n.X\nXX", Some(Format::Rle), ".cells");
    assert_refused("!Name: g\nx = 3, y = 3\n.o.\n..o\nooo", None, ".cells and remove");
    assert_eq!(shape("x = 6, y = 1\no.\no.\noo!", None), pattern("obob2o!"));
}

#[test]
fn words_about_x_are_no_header_and_capitals_are_no_runs() {
    for text in [
        "#C hi\n.A$2.A$3A!\nx = 3 is the width",
        "#C hi\n.A$2.A$3A!\nx = 1, y = 1\nA!",
        "x = 3 is the width\nx = 3, y = 3\n.A$2.A$3A!",
        "LOOK!\nP30!\nx = 3, y = 3\n.A$2.A$3A!",
    ] {
        assert_eq!(shape(text, None), pattern(GLIDER), "{text:?}");
    }
}

#[test]
fn words_above_an_rle_header_become_comments() {
    let text = "Look at this!\nCode: Select all\n!important\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o2!";
    assert_eq!(shape(text, None), pattern(GLIDER));
    assert_eq!(read(text, None).unwrap().world.about.comments, ["Look at this!", "Code: Select all", "important"]);
}

#[test]
fn only_the_first_pattern_counts() {
    assert_eq!(shape("bo$2bo$3o!\nx = 1, y = 1\no!", None), pattern(GLIDER));
}

#[test]
fn life_1_05_needs_no_header() {
    assert_eq!(shape("#P 0 0\n.*.\n..*\n***\n", None), pattern(GLIDER));
}

#[test]
fn life_1_05_drawn_with_hashes_is_refused() {
    for rows in ["#P 0 0\n#..\n###", "#P 0 0\n##\n##", "#..\n###", "#P 0 0\n#..\n***"] {
        assert_refused(&format!("#Life 1.05\n{rows}"), None, "not a cell");
    }
}

#[test]
fn life_1_05_may_have_ruled_comments() {
    assert_eq!(shape("#Life 1.05\n#.....\n#P 0 0\n.*.\n..*\n***\n######\n", None), pattern(GLIDER));
}

#[test]
fn marked_rules_keep_their_odd_states_and_say_so() {
    for (rule, body, plain) in [
        ("LifeHistory", "BAD$2BC$AEA!", "B3/S23"),
        ("LifeSuper", "BMD$2.pA$AGI!", "B3/S23"),
        ("B36/S23History", "bo$2bo$3o!", "B36/S23"),
    ] {
        let text = format!("x = 3, y = 3, rule = {rule}\n{body}");
        let loaded = read(&text, None).unwrap();
        assert_eq!(shape(&text, None), pattern(GLIDER));
        assert_eq!(loaded.world.species().iter().map(|species| species.rule.to_string()).collect::<Vec<_>>(), [plain]);
        assert_eq!((loaded.warnings, loaded.extras), (vec![Warning::MarkingsDropped], [Extra::Markings].into()));
    }
}

#[test]
fn the_boundary_cells_of_a_marked_rule_are_refused() {
    assert_refused("x = 3, y = 3, rule = LifeHistory\nFA$2.A$3A!", None, "boundary");
}

#[test]
fn a_header_that_is_no_help_puts_a_pattern_in_the_corner_of_its_grid() {
    for (header, left) in [("x = 0, y = 0", 0), ("x = 4, y = 0", 0), ("x = 40, y = 2", 0), ("x = 4, y = 4", 3)] {
        let world = read(format!("{header}, rule = B3/S23:P10,10\n3o!"), None).unwrap().world;
        assert_eq!(world.grid().bounds(), Some(Rect::new(left, left, 3, 1)), "{header}");
    }
}

#[test]
fn white_space_around_dots_is_not_cells() {
    let clean = shape(".O..\n....\n0OO.\n", None);
    for text in [
        ".O..  \n.... \n0OO.\n",
        "\t.O..\n\t....\n\t0OO.\n",
        "  -O--\n  ----\n  0OO-\n",
        "  \n.O..\n....\n0OO.\n   \n",
        ". O . .\n. . . .\n0 O O . \n",
        ".\tO\t.\t.\n.\t.\t.\t.\n0\tO\tO\t.\n",
        ".,O,.,.\n.,.,.,.\n0,O,O,.\n",
        ".O .\n \n0OO.\n",
    ] {
        assert_eq!(shape(text, None), clean, "{text:?}");
        assert_eq!(read(text, None).unwrap().warnings, [], "{text:?}");
    }
}

#[test]
fn uneven_indentation_among_dots_or_numbers_is_dropped_and_reported() {
    for (text, clean, line) in
        [(".O.\n  ..O\n  OOO\n", ".O.\n..O\nOOO\n", 2), ("O.O\nOOO\n O.\n", "O.O\nOOO\nO..\n", 3)]
    {
        assert_eq!(shape(text, None), shape(clean, None));
        assert_eq!(read(text, None).unwrap().warnings, [Warning::UnevenIndent { line }]);
    }
    assert_eq!(read("0\t1\n\t2\n", None).unwrap().warnings, [Warning::UnevenIndent { line: 2 }]);
    assert_eq!(read(" O\nOOO\n", None).unwrap().warnings, []);
}

#[test]
fn without_dots_a_space_is_a_cell() {
    assert_eq!(shape("    \n O  \nO O \n", None), shape("....\n.O..\nO.O.\n", None));
    assert_refused("\t O\n\tOO", None, "column 1");
}

#[test]
fn nothing_but_zeros_is_ambiguous() {
    for text in ["0 0 0\n0 0 0\n", "000 \n000\n", " 0  0\n 0  0"] {
        assert_refused(text, None, "ambiguous");
    }
    assert_eq!(shape("0 0\n 0 \n", None).population(), 3);
    assert_eq!(shape("0,0\n0,0\n", None).population(), 0);
}

#[test]
fn a_spreadsheet_may_quote_its_numbers() {
    assert_eq!(shape("\"0\",\"1\"\n\"2\",\"0\"\n", None), shape("0,1\n2,0\n", None));
}

#[test]
fn a_blank_line_among_numbers_is_reported() {
    assert_eq!(read("\n0,1\n,\n2,0\n\n", None).unwrap().warnings, [Warning::BlankRow { line: 3 }]);
}

fn xml(declaration: &str, count: u8, labels: &[&str]) -> String {
    let organism =
        |(x, label)| format!("<organism><x_pos>{x}</x_pos><y_pos>0</y_pos><species>{label}</species></organism>");
    let organisms: String = labels.iter().enumerate().map(organism).collect();
    format!(
        "{declaration}<life><world><width>3</width><height>1</height><species>{count}</species></world>\
         <organisms>{organisms}</organisms></life>"
    )
}

#[test]
fn xml_is_read_in_the_encoding_that_it_declares() {
    for (name, label) in [("ISO-8859-1", "fée"), ("windows-1250", "žába"), ("Shift_JIS", "狐")] {
        let text = xml(&format!("<?xml version='1.0' encoding='{name}'?>"), 1, &[label]);
        let bytes = encoding_rs::Encoding::for_label(name.as_bytes()).unwrap().encode(&text).0;
        assert_eq!(read(bytes, None).unwrap().world, read(xml("", 1, &[label]), None).unwrap().world, "{name}");
    }
}

#[test]
fn utf_8_that_calls_itself_utf_16_is_read_as_it_is() {
    let misdeclared = xml("<?xml version='1.0' encoding='UTF-16'?>", 1, &["fée"]);
    assert_eq!(read(misdeclared, None).unwrap().world.species()[0].label.as_str(), "fée");
}

#[test]
fn namespaces_change_nothing() {
    let clean = xml("", 1, &["1"]);
    let prefixed = clean.replace("</", "\0").replace('<', "<g:").replace('\0', "</g:");
    for text in [
        clean.replace("<life>", "<life xmlns='urn:life' xmlns:xsi='urn:x' xsi:noNamespaceSchemaLocation='life.xsd'>"),
        prefixed.replace("<g:life>", "<g:life xmlns:g='urn:life'>"),
    ] {
        let loaded = read(&text, None).unwrap();
        assert_eq!((loaded.world, loaded.warnings), (read(&clean, None).unwrap().world, Vec::new()), "{text}");
    }
}

#[test]
fn an_element_of_another_namespace_is_unknown_whatever_its_name() {
    let clean = xml("", 1, &["1"]);
    let loaded = read(clean.replace("<life>", "<life xmlns:svg='urn:svg'><svg:width>640</svg:width>"), None).unwrap();
    assert_eq!(loaded.warnings, [Warning::Ignored { first: "<svg:width>".into(), others: 0 }]);
    assert_eq!(loaded.world, read(&clean, None).unwrap().world);
}

#[test]
fn the_root_alone_may_have_a_prefix() {
    let clean = xml("", 1, &["1"]);
    let only_the_root = clean.replace("<life>", "<g:life xmlns:g='urn:life'>").replace("</life>", "</g:life>");
    assert_eq!(read(only_the_root, None).unwrap().world, read(&clean, None).unwrap().world);
}

#[test]
fn zero_is_empty_only_where_every_cell_is_listed_and_the_count_leaves_it_out() {
    for (count, labels, population) in [(1, &["0", "1", "0"][..], 1), (2, &["0", "1", "0"], 3), (1, &["0", "1"], 2)] {
        let loaded = read(xml("", count, labels), None).unwrap();
        assert_eq!(loaded.world.grid().population(), population);
        assert_eq!(loaded.warnings.contains(&Warning::ZeroIsEmpty), population == 1);
    }
}

#[test]
fn bytes_that_cannot_be_read_in_a_comment_are_reported() {
    for bytes in [&b"#C caf\xe9\nx = 1, y = 1\no!"[..], b"!Author: Ren\xe9\nO\n", b"#Life 1.06\n#D \xff\n0 0"] {
        let loaded = read(bytes, None).unwrap();
        assert_eq!((loaded.warnings, loaded.extras), (vec![Warning::UnreadableText], [Extra::UnreadableText].into()));
    }
}

#[test]
fn unreadable_text_is_reported_once_and_not_again_from_the_saved_file() {
    let utf_16 = [&b"\xff\xfe!\0a\0\0\xd8"[..], b"\n\0O\0"].concat();
    for bytes in [&b"#C caf\xe9\no!"[..], b"#N bell\x07\no!", b"o$o!\ncaf\xe9", &utf_16] {
        let loaded = read(bytes, None).unwrap();
        assert_eq!(loaded.warnings, [Warning::UnreadableText], "{bytes:?}");
        for format in [Format::Xml, Format::Rle, Format::Plaintext, Format::Life] {
            let again = read(Output::from(format).to_bytes(&loaded.world), None).unwrap();
            assert!(again.warnings.is_empty() && again.extras.is_empty(), "{format}");
        }
    }
}
