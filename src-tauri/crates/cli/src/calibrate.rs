//! `calibrate`.

use std::process::ExitCode;

use waymark_engine::{Engine, RunOptions};
use waymark_protocol::{Calibration, CoordinateSpace, Problem};

use crate::args::CalibrateArgs;
use crate::terminal;

pub async fn execute(engine: &Engine, args: CalibrateArgs) -> Result<ExitCode, Problem> {
    let options =
        RunOptions { vision_base_url: args.vision_base_url, vision_model: args.vision_model, ..args.browser.into() };
    let calibration = tokio::select! {
        calibration = engine.calibrate(options) => calibration?,
        () = terminal::interruption() => return Ok(ExitCode::FAILURE),
    };
    terminal::print_either(args.json, &calibration, &describe(&calibration));
    Ok(ExitCode::SUCCESS)
}

fn describe(Calibration { space, targets, hits, mean_error, likelier_space }: &Calibration) -> String {
    let name = |space: CoordinateSpace| match space {
        CoordinateSpace::Pixels => "pixels",
        CoordinateSpace::Thousandths => "thousandths (0-1000)",
    };
    let error = mean_error.map_or("No reply gave a point.".into(), |error| format!("Mean error: {error:.1} pixels."));
    let advice = likelier_space.map_or(String::new(), |other| {
        format!("\nThe coordinate space looks wrong: the replies fit {}. Change it in the settings.", name(other))
    });
    format!("Hit {hits} of {targets} targets, reading points as {}.\n{error}{advice}", name(*space))
}
