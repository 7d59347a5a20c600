//! `history export`.

use std::path::PathBuf;

use clap::ValueEnum;
use waymark_engine::Engine;
use waymark_protocol::{ExportFormat, Problem};

use crate::terminal;

#[derive(clap::Args)]
pub struct ExportArgs {
    id: String,
    folder: PathBuf,
    /// What to write
    #[arg(long, value_enum, ignore_case = true, default_value_t = FormatName::Folder)]
    format: FormatName,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    /// The records, as text that spreadsheets open
    Csv,
    /// The records, as an Excel workbook
    Xlsx,
    /// The records, as a JSON array
    Json,
    /// The whole run, as one page with its screenshots
    Html,
    /// Annotated screenshots and the log, as separate files
    Folder,
}

pub async fn execute(engine: &Engine, ExportArgs { id, folder, format }: ExportArgs) -> Result<(), Problem> {
    let format = match format {
        FormatName::Csv => ExportFormat::Csv,
        FormatName::Xlsx => ExportFormat::Xlsx,
        FormatName::Json => ExportFormat::Json,
        FormatName::Html => ExportFormat::Html,
        FormatName::Folder => ExportFormat::Folder,
    };
    let path = engine.export_as(&id, format, engine.language(), &folder).await?;
    terminal::print(&path.display().to_string());
    Ok(())
}
