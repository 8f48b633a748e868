//! A world on a terminal, two cells to a character, redrawing only the lines that changed.

use std::{
    fmt::Write as _,
    io::{self, Write},
};

use crossterm::{
    Command, cursor, execute, queue,
    style::{Color, Colored, Print, ResetColor, SetBackgroundColor, SetForegroundColor},
    terminal::{self, Clear, ClearType},
};

use crate::{
    formats::{excerpt, grouped},
    picture::{Palette, Raster},
    world::{Rect, Rgb, SpeciesId, World},
};

/// Holds the terminal, and gives it back as it was when dropped.
pub struct Screen {
    /// The cell in the middle.
    centre: (i32, i32),
    /// Whether the whole world is squeezed in, as against one cell to half a character.
    is_fitted: bool,
    size: (u16, u16),
    lines: Vec<String>,
    colors: Colors,
}

#[derive(Clone, Copy, PartialEq)]
enum Colors {
    None,
    /// The 6 × 6 × 6 cube, for terminals that do not announce more.
    Cube,
    True,
}

impl Colors {
    fn of(self, Rgb([r, g, b]): Rgb) -> Color {
        let step = |value: u8| (value.saturating_sub(35) / 40).min(5);
        match self {
            Self::True => Color::Rgb { r, g, b },
            _ if r.max(g).max(b) < 75 => Color::AnsiValue(232 + r.max(g).max(b).saturating_sub(12) / 10),
            _ => Color::AnsiValue(16 + 36 * step(r) + 6 * step(g) + step(b)),
        }
    }

    fn add(self, line: &mut String, command: impl Command) {
        if self != Self::None {
            command.write_ansi(line).ok();
        }
    }
}

impl Screen {
    pub fn open(world: &World) -> io::Result<Self> {
        let colors = match crossterm::style::available_color_count() {
            _ if Colored::ansi_color_disabled_memoized() => Colors::None,
            u16::MAX => Colors::True,
            _ => Colors::Cube,
        };
        let screen = Self { centre: middle(world), is_fitted: false, size: (0, 0), lines: Vec::new(), colors };

        terminal::enable_raw_mode()?;
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
        Ok(screen)
    }

    pub fn toggle_fit(&mut self, world: &World) {
        self.centre = middle(world);
        self.is_fitted = !self.is_fitted;
    }

    /// By a quarter of the screen.
    pub fn pan(&mut self, x: i32, y: i32) {
        self.centre = (
            self.centre.0 + x * (i32::from(self.size.0) / 4).max(1),
            self.centre.1 + y * (i32::from(self.size.1) / 2).max(1),
        );
    }

    /// The cells to show, and how many of them go to half a character along each side.
    fn view(&mut self, world: &World) -> (Rect, u32) {
        let columns = u32::from(self.size.0).max(1);
        let rows = 2 * u32::from(self.size.1).saturating_sub(1).max(1);
        if self.is_fitted {
            return (world.frame(), Raster::block_to_fit(world.frame(), columns, rows));
        }
        let along = |centre: &mut i32, room: u32, first: i32, end: i32| {
            let len = room.min(end.abs_diff(first));
            let start = (*centre - len as i32 / 2).clamp(first, end - len as i32);
            *centre = start + len as i32 / 2;
            (start, len)
        };
        let area = world.grid().area();
        let (left, width) = along(&mut self.centre.0, columns, area.left, area.right);
        let (top, height) = along(&mut self.centre.1, rows, area.top, area.bottom);
        (Rect::new(left, top, width, height), 1)
    }

    pub fn draw(&mut self, world: &World, speed: &str) -> io::Result<()> {
        let mut out = Vec::new();
        let size = terminal::size()?;
        if std::mem::replace(&mut self.size, size) != size {
            self.lines.clear();
            queue!(out, Clear(ClearType::All))?;
        }
        let (area, block) = self.view(world);
        let palette = Palette::of(world.species());
        let mut lines = self.board_lines(&Raster::new(world.grid(), area, block), &palette);
        lines.resize(usize::from(size.1.max(1)) - 1, String::new());
        lines.push(self.status_line(world, &palette, speed));
        for (row, line) in (0..).zip(&lines).filter(|&(row, line)| self.lines.get(usize::from(row)) != Some(line)) {
            // Clearing after a full line would take its last character with it.
            let is_full =
                usize::from(row) + 1 < lines.len() && area.width().div_ceil(block) >= size.0.into() && !line.is_empty();
            queue!(out, cursor::MoveTo(0, row), Print(line))?;
            if !is_full {
                queue!(out, Clear(ClearType::UntilNewLine))?;
            }
        }
        self.lines = lines;
        if out.is_empty() {
            return Ok(());
        }
        let mut stdout = io::stdout().lock();
        queue!(stdout, terminal::BeginSynchronizedUpdate)?;
        stdout.write_all(&out)?;
        execute!(stdout, terminal::EndSynchronizedUpdate)
    }

    fn board_lines(&self, raster: &Raster, palette: &Palette) -> Vec<String> {
        let width = raster.width as usize;
        let pixels: Vec<(bool, Color)> = raster
            .pixels()
            .zip(raster.colors(palette))
            .map(|(pixel, color)| (pixel.is_some(), self.colors.of(color)))
            .collect();
        let line_of = |pair: &[(bool, Color)]| {
            let mut line = String::new();
            let mut ink = Color::Reset;
            let mut paper = Color::Reset;
            for x in 0..width {
                let upper = pair[x];
                let lower = pair.get(width + x).copied().unwrap_or((false, Color::Reset));
                let (character, wanted_ink, wanted_paper) = match (upper.0, lower.0) {
                    (true, true) if upper.1 == lower.1 || self.colors == Colors::None => ('█', upper.1, paper),
                    (false, true) => ('▄', lower.1, upper.1),
                    (false, false) if upper.1 == lower.1 || self.colors == Colors::None => (' ', ink, upper.1),
                    _ => ('▀', upper.1, lower.1),
                };
                if std::mem::replace(&mut ink, wanted_ink) != ink {
                    self.colors.add(&mut line, SetForegroundColor(ink));
                }
                if std::mem::replace(&mut paper, wanted_paper) != paper {
                    self.colors.add(&mut line, SetBackgroundColor(paper));
                }
                line.push(character);
            }
            self.colors.add(&mut line, ResetColor);
            line
        };
        pixels.chunks(2 * width).map(line_of).collect()
    }

    /// As many of its parts as fit.
    fn status_line(&self, world: &World, palette: &Palette, speed: &str) -> String {
        let living = (0..=SpeciesId::MAX).zip(world.populations()).filter(|&(_, count)| count > 0);
        let counts = living.map(|(id, count)| {
            (format!("{} {}", excerpt(palette.name(id), 12), grouped(count)), Some(palette.color(id)))
        });
        let plain = |text: &str| (text.to_owned(), None);
        let parts =
            [plain(&format!("generation {}", grouped(world.generation))), plain(speed)].into_iter().chain(counts);
        let mut line = String::new();
        let mut room = usize::from(self.size.0);
        for (text, color) in
            parts.chain(["q quits", "space pauses", ". steps", "+ - speed", "arrows pan", "f fits"].map(plain))
        {
            let Some(left) = room.checked_sub(text.chars().count() + 2) else { continue };
            self.colors.add(&mut line, SetForegroundColor(color.map_or(Color::Reset, |color| self.colors.of(color))));
            write!(line, "{text}  ").ok();
            room = left;
        }
        self.colors.add(&mut line, ResetColor);
        line
    }

    /// Gives the terminal back with the last picture still on it.
    pub fn leave_on_show(mut self) -> io::Result<()> {
        let lines = std::mem::take(&mut self.lines);
        drop(self);
        lines.iter().filter(|line| !line.is_empty()).try_for_each(|line| writeln!(io::stdout(), "{line}"))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        execute!(io::stdout(), cursor::Show, terminal::EnableLineWrap, terminal::LeaveAlternateScreen).ok();
        terminal::disable_raw_mode().ok();
    }
}

fn middle(world: &World) -> (i32, i32) {
    let area = world.grid().bounds().unwrap_or(world.grid().area());
    (area.left.midpoint(area.right), area.top.midpoint(area.bottom))
}
