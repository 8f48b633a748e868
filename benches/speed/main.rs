//! `cargo bench --bench speed [-- WORD]` prints the figures in `docs/performance.md`, or those whose name has WORD.

mod browsing;
mod census;
mod ecologies;
mod files;
mod golly;
mod graphs;
mod long_runs;
mod measure;
mod stepping;
mod trials;
mod whole_runs;

fn main() {
    let bench = measure::Bench::from_arguments();
    stepping::measure(&bench);
    whole_runs::measure(&bench);
    long_runs::measure(&bench);
    ecologies::measure(&bench);
    trials::measure(&bench);
    files::measure(&bench);
    census::measure(&bench);
    browsing::measure(&bench);
    graphs::measure(&bench);
}
