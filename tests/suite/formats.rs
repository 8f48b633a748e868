//! Files as people have them: every dialect, every refusal, and round trips.

use std::io::Read;

use kindred::{
    formats::{self, Format, Loaded, Output, ReadError, ReadOptions, Remedy, Size, parse},
    world::{About, CellGrid, Edges, Label, PLANE, Progress, Rect, Rgb, Species, Toss, World},
};
use proptest::prelude::*;

use crate::support::{GLIDER, advanced, any_place, any_world, fixture, on_the_plane, pattern, seeded, soup, written};

const CLEAN: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>
<life>
<world seed=\"1\"><cells>8</cells><species>2</species><iterations>4</iterations></world>
<organisms>
<organism><x_pos>1</x_pos><y_pos>0</y_pos><species>1</species></organism>
<organism><x_pos>7</x_pos><y_pos>2</y_pos><species>2</species></organism>
</organisms>
</life>
";

fn read_with(
    bytes: impl Read,
    format: Option<Format>,
    change: impl FnOnce(&mut ReadOptions),
) -> Result<Loaded, ReadError> {
    let mut options = ReadOptions::default();
    change(&mut options);
    formats::read(bytes, format, &options, &Progress::new())
}

fn read(bytes: impl AsRef<[u8]>) -> Loaded {
    read_with(bytes.as_ref(), None, |_| ()).unwrap()
}

fn cells(world: &World) -> Vec<(i32, i32, u8)> {
    world.grid().organisms(world.grid().area())
}

fn labels(world: &World) -> Vec<&str> {
    world.species().iter().map(|species| species.label.as_str()).collect()
}

#[track_caller]
fn assert_refused(bytes: impl Read, words: &[&str]) {
    let message = read_with(bytes, None, |_| ()).map(|loaded| loaded.world).unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)) && message.len() < 400, "wanted {words:?} in: {message}");
}

#[test]
fn a_clean_xml_file_opens_without_remark() {
    let expected = read(CLEAN);
    assert_eq!((cells(&expected.world), expected.world.iterations), (vec![(1, 0, 0), (7, 2, 1)], 4));
    assert!(expected.warnings.is_empty() && expected.extras.is_empty());
}

#[test]
fn xml_dialects_equal_the_clean_file() {
    let expected = read(CLEAN);
    let world_line = CLEAN.lines().nth(2).unwrap();
    let renamed = CLEAN.replace("cells>", "dimension>").replace("iterations>", "iterationsCount>");
    for (text, has_extras) in [
        (CLEAN.replace("UTF-8", "UTF8"), false),
        (CLEAN.replace("UTF-8", "UTF\u{ad}8"), false),
        (format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")), false),
        (CLEAN.split_once('\n').unwrap().1.into(), false),
        (CLEAN.replace("_pos", "_POS").replace("life", "Life").replace("seed", "Seed"), false),
        (CLEAN.replace(">1<", ">\n 01 <").replace(">8<", "> 8\t<"), false),
        (CLEAN.replace(">7<", "><![CDATA[7]]><").replace(">8<", ">&#56;<"), false),
        (CLEAN.replace("<cells>8</cells>", "<height>8</height><width>8</width>"), false),
        (renamed.replacen("species>", "speciesCount>", 2).replace("species>", "speciesType>"), false),
        (CLEAN.replace(world_line, "").replace("</life>", &format!("{world_line}</life>")), false),
        (CLEAN.replace("<species>1</species>", ""), false),
        (CLEAN.replace("<species>1</species>", "<species/>"), false),
        (
            CLEAN.replace("<life>", "<!DOCTYPE life SYSTEM \"https://example.invalid/life.dtd\"><life version=\"1\">"),
            true,
        ),
        (CLEAN.replace("</x_pos>", "</x_pos> // the column"), true),
        (CLEAN.replace("7<", "7<!-- far right --><"), true),
        (CLEAN.replace("<organisms>", "<organisms><extra><organism/></extra>"), true),
        (CLEAN.replace("<organism>", "<organism age=\"3\">"), true),
    ] {
        let loaded = read(&text);
        assert_eq!((&loaded.world, !loaded.extras.is_empty()), (&expected.world, has_extras), "{text}");
        assert!(loaded.warnings.len() <= 1);
    }
}

#[test]
fn xml_may_be_utf_16_in_either_byte_order() {
    let expected = read(CLEAN);
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(
            read(format!("\u{feff}{CLEAN}").encode_utf16().flat_map(unit).collect::<Vec<_>>()).world,
            expected.world
        );
    }
}

#[test]
fn xml_may_be_gzipped() {
    let expected = read(CLEAN);
    assert_eq!(read(Output { gzip: true, ..Format::Xml.into() }.to_bytes(&expected.world)).world, expected.world);
}

/// A file with organisms of six labels, which says that it has `count` species.
fn six_labels(count: u8) -> String {
    let organism =
        |(x, label)| format!("<organism><x_pos>{x}</x_pos><y_pos>0</y_pos><species>{label}</species></organism>");
    let organisms: String =
        ["žába", "10", "cats &amp; dogs", "0", "A", "2"].into_iter().enumerate().map(organism).collect();
    format!("<life><world><cells>9</cells><species>{count}</species></world><organisms>{organisms}</organisms></life>")
}

#[test]
fn labels_of_any_kind_sort_numbers_first_and_are_padded() {
    let padded = read(six_labels(8));
    assert_eq!(labels(&padded.world), ["0", "1", "2", "3", "10", "A", "cats & dogs", "žába"]);
    assert_eq!(cells(&padded.world).iter().map(|cell| cell.2).collect::<Vec<_>>(), [7, 4, 6, 0, 5, 2]);
}

#[test]
fn too_low_a_count_of_species_is_raised_with_a_warning() {
    let too_few = read(six_labels(1));
    assert_eq!((too_few.world.species().len(), too_few.warnings.len()), (6, 1));
}

#[test]
fn a_file_needs_no_organisms() {
    assert_eq!(cells(&read("<life><world><cells>3</cells></world></life>").world), []);
}

#[test]
fn organisms_on_one_cell_are_tossed_for() {
    let shared =
        CLEAN.replace("<x_pos>1</x_pos><y_pos>0", "<x_pos>7</x_pos><y_pos>2").replace("seed=\"1\"", "generation=\"5\"");
    for seed in 0..20 {
        let world = read_with(shared.as_bytes(), None, |options| options.seed = Some(seed)).unwrap().world;
        assert_eq!(cells(&world), [(7, 2, Toss::new(seed, 5).winner(7, 2, 2) as u8)]);
    }
}

#[test]
fn counting_from_one_is_suggested_and_written_back() {
    let text = CLEAN.replace(">7<", ">8<").replace(">0<", ">1<");
    assert_eq!(read_with(text.as_bytes(), None, |_| ()).unwrap_err().remedy, Some(Remedy::CountFromOne));
    assert_refused(text.as_bytes(), &["line 6", "is 8", "count from 1"]);
    let world = read_with(text.as_bytes(), None, |options| options.counts_from_one = Some(true)).unwrap().world;
    assert_eq!(cells(&world), [(0, 0, 0), (7, 1, 1)]);
    let saved = written(&world, Format::Xml);
    assert!(saved.contains("origin=\"1\"") && saved.contains("<x_pos>8</x_pos>"));
    assert_eq!(parse(&saved).unwrap(), world);
}

#[test]
fn a_classic_file_stays_classic_when_a_species_dies_out() {
    let loaded = read(CLEAN.replace("<species>1<", "<species>fox<"));
    let world = advanced(&loaded.world, 4);
    let saved = String::from_utf8(Output { classic: loaded.classic, ..Format::Xml.into() }.to_bytes(&world)).unwrap();
    assert!(
        !saved.contains("kind") && saved.contains("<species>2</species>") && saved.contains("<iterations>0<"),
        "{saved}"
    );
    assert_eq!(labels(&parse(&written(&world, Format::Xml)).unwrap()), ["2", "fox"]);
}

#[test]
fn refusals_name_the_line_the_value_and_the_fix() {
    let with = |old: &str, new: &str| CLEAN.replacen(old, new, 1);
    for (text, words) in [
        (String::new(), &["empty"][..]),
        (with("</organisms>\n</life>", ""), &["line 8", "cut short"]),
        (with("</organism>", ""), &["line 6", "</organism>"]),
        (with("</x_pos>", "</y_pos>"), &["line 5", "malformed"]),
        (with("<cells>8</cells>", ""), &["<cells>", "<width>"]),
        (with(">8<", ">3.14<"), &["line 3", "3.14", "whole number"]),
        (with(">8<", ">65537<"), &["65537", "65,536"]),
        (with(">4<", ">plenty<"), &["<iterations>", "plenty"]),
        (with(">4<", ">9223372036854775808<"), &["9,223,372,036,854,775,807"]),
        (with(">7<", ">77<"), &["line 6", "77", "0 to 7"]),
        (with(">7<", ">-1<"), &["line 6", "-1"]),
        (with(">7<", ">&big;<"), &["big", "never expanded"]),
        (with("<y_pos>0</y_pos>", ""), &["line 5", "<y_pos>"]),
        (with("<life>", "<life version=\"3\">"), &["version", "newer"]),
        (with("seed=\"1\"", "edges=\"round\""), &["round", "wall, wrap"]),
        (with("<organisms>", "<kinds><kind id=\"1\" rule=\"B03/S2\"/></kinds><organisms>"), &["line 4", "B0"]),
        (with(">4<", ">\x1b[2J<"), &["\\u{1b}[2J"]),
        (format!("{CLEAN}{CLEAN}"), &["one world"]),
        ("<html/>".into(), &["<life>", "<html>"]),
        ("x = 1, y = 1, rule = B013/S23\no!".into(), &["line 1", "B0"]),
        ("x = 1, y = 1, rule = Langtons-Loops\no!".into(), &["Langtons-Loops"]),
        ("x = 1, y = 1, rule = 345/2/257\no!".into(), &["Generations", "256"]),
        ("x = 1, y = 1, rule = 345/2/4H\no!".into(), &["hexagonal"]),
        ("x = 1, y = 1, rule = 345/02/4\no!".into(), &["B0"]),
        ("x = 1, y = 1, rule = /2/3\nC!".into(), &["species 3"]),
        ("x = 1, y = 1, rule = B2-a/S12\no!".into(), &["non-totalistic"]),
        ("x = 1, y = 1, rule = B3/S23:K40*,20\no!".into(), &["Klein"]),
        ("x = 1, y = 1, rule = B3/S23:T0,20\no!".into(), &["tube"]),
        ("x = 1, y = 1, rule = Kindred2\n#C\nABC!".into(), &["line 3", "species 3"]),
        ("#CXRLE Pos=2,0\nx = 3, y = 1, rule = B3/S23:P8,8\n3o!".into(), &["outside", "6 to 8"]),
        ("x = 5, y = 5\r\n99999999999999999999o!".into(), &["line 2", "1,073,741,824"]),
        ("x = 5, y = 5\n3o$12".into(), &["cut short"]),
        (written(&soup(9, 9, 1, 1), Format::Rle).replace('!', ""), &["cut short"]),
        ("x = 5, y = 5\n3o$?!".into(), &["line 2", "\"?\"", "column 4"]),
        ("x = 5, y = 5\n2000000000o!".into(), &["line 2", "memory limit"]),
        ("#Life 1.06\n0 0\n2000000000 0".into(), &["line 3", "1,073,741,824"]),
        ("OO \nO? ".into(), &["line 2", "column 2", "\"?\""]),
        ("0,1\n0.0,1.0".into(), &["line 2", "0.0", "decimal"]),
        ("000\n000\n".into(), &["ambiguous"]),
    ] {
        assert_refused(text.as_bytes(), words);
    }
    assert_refused(&b"<life><world>\n<cells>\xe9</cells>"[..], &["line 2", "UTF-8"]);
}

/// `pattern` over and over, without end.
struct Endless(std::iter::Cycle<std::vec::IntoIter<u8>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        buffer.iter_mut().zip(&mut self.0).for_each(|(slot, byte)| *slot = byte);
        Ok(buffer.len())
    }
}

#[test]
fn endless_input_meets_a_named_limit() {
    let organism = "<organism><x_pos>1</x_pos><y_pos>1</y_pos></organism>";
    for (start, repeated, limit) in [
        ("<life>", "<a>", "64"),
        ("<life><!--", "x", "1 MiB"),
        ("<life>", "<!-- again -->", "32 MiB"),
        ("<life><world><cells>", "&#49;", "4 KiB"),
        ("<life>", organism, "32 MiB"),
        ("x = 1, y = 1\n", "99999999b", "1,073,741,824"),
        ("x = 1, y = 1\n", "$", "32 MiB"),
        ("[M2]\n*$\n", "4 1 1 1 1\n", "32 MiB"),
        ("x = 1, y = 1\n", "#C again\n", "8 MiB"),
        ("x = 1, y = 1\no", " ", "32 MiB"),
        ("#Life 1.06\n", "1 1\n", "32 MiB"),
        ("!Name\n", ".\n", "65,536"),
        ("O\n", "O\n", "65,536"),
    ] {
        assert_refused(start.as_bytes().chain(Endless(repeated.as_bytes().to_vec().into_iter().cycle())), &[limit]);
    }
}

#[test]
fn more_than_255_kinds_are_refused() {
    let kinds = (0..256).map(|id| format!("<kind id=\"{id}\"/>")).collect::<Vec<_>>().concat();
    assert_refused(format!("<life><kinds>{kinds}").as_bytes(), &["255"]);
}

#[test]
fn a_world_past_the_memory_limit_is_refused_with_a_remedy() {
    let dense = written(&soup(2000, 2000, 1, 1), Format::Rle);
    let refusal = read_with(dense.as_bytes(), None, |options| options.max_bytes = 100_000).unwrap_err();
    assert_eq!(refusal.remedy, Some(Remedy::AllowMoreMemory));
}

#[test]
fn a_text_grid_may_be_drawn_or_numeric() {
    let expected = [(1, 0, 0), (0, 2, 0), (2, 2, 0)];
    for text in [
        " 0 \n   \n0 0",
        "\n O\n\nO O\n\n",
        "\u{feff}-#-\r\n---\r\n*.@\r\n",
        "0,1,0\r0,0,0\r1, 0, 1",
        "0 1 0\n0 0 0\n1 0 1",
        "010\n000\n101",
        "0,1,0\n,,\n1,0,1\n,,\n",
        "0\t1\n0;0\n1\t0\t1",
    ] {
        let world = read(text).world;
        assert_eq!(
            (cells(&world), world.grid().area(), world.edges),
            (expected.into(), Rect::new(0, 0, 3, 3), Edges::Wrap),
            "{text:?}"
        );
        assert_eq!(written(&world, Format::Text), "-O-\n---\nO-O\n");
    }
}

#[test]
fn digits_in_a_text_grid_are_species() {
    assert_eq!(written(&read("1 3\n 2").world, Format::Text), "1-3\n-2-\n");
}

#[test]
fn doubtful_numbers_in_a_text_grid_are_reported() {
    assert_eq!(["1,,1\n", "0 10 0\n", "0, 1,\n"].map(|text| read(text).warnings.len()), [1, 1, 0]);
}

#[test]
fn every_pattern_format_gives_the_same_cells() {
    let expected = [(2, 2, 0), (3, 2, 0), (4, 2, 0), (5, 5, 0), (6, 5, 0), (5, 6, 0), (6, 6, 0)];
    for text in [
        "x = 5, y = 5, rule = B3/S23\n3o3$3b2o$3b2o!",
        "#N two things\r\nx=5,y=5,rule=23/3\r\n3o3$3\r\nb2o$3b2o!\r\nwords after the end\r\n",
        "x = 0, y = 0, rule = S23/B3\n3A3$3.2A$3.2x!",
        "X = 500, Y = 9, Rule = Life\n3o3$\n#C between rows\n3b2o$ 3b2o!",
        "3o3$3b2o$3b2o",
        "!Name: two things\nOOO\n\n\n...OO\n...OO\n",
        "#Life 1.06\n-2 -2\n-1 -2\n0 -2\n1 1\n2 1\n1 2\n2 2\n",
        "#Life 1.05\n#D two things\n#N\n#P 40 7\n**\n**\n#P 37 4\n***\n",
    ] {
        let world = read_with(text.as_bytes(), None, |options| options.size = Some(Size::Exact(9, 10))).unwrap().world;
        assert_eq!((cells(&world), world.edges), (expected.into(), Edges::Wall), "{text}");
        assert_eq!(read(text).world.edges, Edges::Open);
    }
}

#[test]
fn a_rule_is_read_from_wherever_its_format_keeps_it() {
    for (text, rule) in [
        ("x = 1, y = 1, rule = b2/s\no!", "B2/S"),
        ("#Life 1.05\n#R B234\n*", "B234/S"),
        ("#r 125/36\no!", "B36/S125"),
        ("o!\n#r 125/36\n$", "B3/S23"),
        ("#Life 1.05\n#R 1/1\n#N\n#Pretty\n*", "B3/S23"),
    ] {
        assert_eq!(read(text).world.species()[0].rule.to_string(), rule);
    }
}

#[test]
fn patterns_are_placed_as_golly_places_them() {
    let corner = |header: &str, size| {
        let world =
            read_with(format!("{header}\n{GLIDER}").as_bytes(), None, |options| options.size = size).unwrap().world;
        let bounds = world.grid().bounds().unwrap();
        (bounds.left, bounds.top, world.grid().width(), world.generation)
    };
    assert_eq!(corner("x = 3, y = 3, rule = B3/S23:P8,8", None), (3, 3, 8, 0));
    assert_eq!(corner("x = 7, y = 1, rule = B3/S23:T9", None), (1, 3, 9, 0));
    assert_eq!(corner("#CXRLE Pos=-4,-3 Gen=12\nx = 3, y = 3, rule = B3/S23:p8,8", None), (0, 1, 8, 12));
    assert_eq!(corner("x = 3, y = 3", None), (32_767, 32_767, PLANE.width(), 0));
    assert_eq!(corner("x = 7, y = 9\n2$", Some(Size::Fit)), (0, 2, 7, 0));
    assert_eq!(corner("#CXRLE Pos=900000,0\nx = 3, y = 3", Some(Size::Exact(6, 5))), (1, 1, 6, 0));
}

#[test]
fn exports_refuse_to_lose_species() {
    assert!(
        Format::Plaintext.losses(&soup(30, 30, 2, 1)).is_err() && Format::Life.losses(&soup(30, 30, 2, 1)).is_err()
    );
    assert!(Format::Text.losses(&soup(30, 30, 10, 1)).is_err());
}

#[test]
fn an_export_names_the_settings_that_it_drops() {
    assert_eq!(
        Format::Text.losses(&World { generation: 3, ..soup(30, 30, 9, 1) }).unwrap(),
        ["edges", "seed", "generation"]
    );
}

#[test]
fn a_plain_pattern_is_exported_whole() {
    let glider = parse(&format!("#N Glider\n#O Richard K. Guy\n#C  The smallest spaceship.\n{GLIDER}")).unwrap();
    for format in [Format::Plaintext, Format::Life] {
        assert!(format.losses(&glider).unwrap().is_empty());
        let again = parse(&written(&glider, format)).unwrap();
        assert_eq!((again.grid(), &again.about), (glider.grid(), &glider.about));
    }
    assert_eq!(written(&glider, Format::Text), "-O-\n--O\nOOO\n");
}

/// The world in `tests/fixtures/v1`, which has every property that a file can hold.
fn everything() -> World {
    let species = ["0", "7", "a <b> & \"c\"", "žába"].map(|label| Species::new(Label::new(label)));
    let mut world = World::of(CellGrid::new(70, 9), species.into());
    world.species_mut()[1] = Species {
        name: Some("Moss".into()),
        color: Some(Rgb::hex(0x6e_e07a)),
        rule: "B36/S23".parse().unwrap(),
        ..world.species()[1].clone()
    };
    world.grid_mut().paste(&pattern("x = 3, y = 3\n.A$2.B$D2B!"), 46, 5);
    let about = About {
        name: "Everything".into(),
        author: "Kindred".into(),
        comments: vec!["One line".into(), "Two\nlines".into()],
    };
    World {
        edges: Edges::Wrap,
        invasion: true,
        seed: 4_000_000_000,
        generation: 5_000_000_000,
        iterations: 12,
        counts_from_one: true,
        about,
        ..world
    }
}

#[test]
fn files_of_format_version_1_open_whole() {
    for name in ["v1/everything.xml", "v1/everything.rle", "v1/everything.xml.gz"] {
        assert_eq!(fixture(name), everything(), "{name}");
    }
}

fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = [
        "a",
        "Z",
        "0",
        "17",
        " ",
        "\t",
        "\n",
        "\r",
        "&",
        "&amp;",
        "<",
        "]]>",
        "\"",
        "'",
        "=",
        "#",
        "!",
        "ž",
        "\u{85}",
        "\u{2028}",
        "🦊",
        "kindred <",
        "Name: ",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..5).prop_map(|pieces| pieces.concat())
}

fn any_described_world() -> impl Strategy<Value = World> {
    let species =
        prop::collection::vec((awkward_text(), prop::option::of(awkward_text()), any::<Option<[u8; 3]>>()), 0..4);
    let about = (awkward_text(), awkward_text(), prop::collection::vec(awkward_text(), 0..3));
    (any_world(), species, about, any::<(bool, u32)>(), (0..4, any_place())).prop_map(
        |(mut world, described, (name, author, comments), (counts_from_one, left), (shape, place))| {
            for (id, (label, name, color)) in described.into_iter().take(world.species().len()).enumerate() {
                world.species_mut()[id].name = name;
                world.species_mut()[id].color = color.map(Rgb);
                if world.species().iter().all(|species| species.label != Label::new(&label)) {
                    world.species_mut()[id].label = Label::new(&label);
                }
            }
            world.species_mut().sort_by(|a, b| a.label.cmp(&b.label));
            match shape {
                0 => world = on_the_plane(&world, place),
                1 => world.grid_mut().relabel(|id| (id % 2 == 1).then_some(id)),
                _ => {}
            }
            World {
                about: About { name, author, comments },
                counts_from_one,
                iterations: u64::from(left) << 30,
                ..world
            }
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_property_survives_xml_rle_and_macrocell(world in any_described_world(), gzip: bool) {
        for format in [Format::Xml, Format::Rle, Format::Macrocell] {
            let loaded = read(Output { gzip, ..format.into() }.to_bytes(&world));
            prop_assert_eq!(&loaded.world, &world, "{}", format);
            prop_assert!(loaded.warnings.is_empty() && loaded.extras.is_empty());
        }
    }

    #[test]
    fn a_run_saved_and_resumed_equals_one_made_whole(
        world in any_world(),
        (first, rest) in (0..40_u64, 0..40_u64),
        as_xml: bool,
    ) {
        let world = World { iterations: first + rest, ..world };
        let resumed =
            parse(&written(&advanced(&world, first), if as_xml { Format::Xml } else { Format::Rle })).unwrap();
        prop_assert_eq!(advanced(&resumed, resumed.iterations), advanced(&world, first + rest));
    }
}
