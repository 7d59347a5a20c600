//! One row, card or passage, in layers, since a price must not be found in an address or in what is struck out.

use std::sync::Arc;

use waymark_protocol::{Cell, Passage, Row};

/// Stands between the cells of a layer.
const BETWEEN: &str = "\t";

#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Shown,
    Struck,
    Link,
    Picture,
}

impl Layer {
    pub const ALL: [Self; 4] = [Self::Shown, Self::Struck, Self::Link, Self::Picture];

    fn of(self, cell: &Cell) -> Option<&str> {
        match self {
            Self::Shown => Some(&cell.text),
            Self::Struck => cell.struck.as_deref(),
            Self::Link => cell.link.as_deref(),
            Self::Picture => cell.picture.as_deref(),
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
pub struct Seen {
    layers: [Box<str>; 4],
    /// The heading of each cell. A passage has none.
    pub columns: Option<Arc<[String]>>,
}

impl Seen {
    pub fn passage(Passage { cells, standing, .. }: &Passage) -> Self {
        let (shown, struck) = if standing.is_empty() { (cells, &[][..]) } else { (standing, &cells[..]) };
        let [shown, struck] = [&shown[..], struck].map(|cells| joined(cells.iter().map(String::as_str)));
        Self { layers: [shown, struck, Box::default(), Box::default()], columns: None }
    }

    pub fn row(row: &Row, columns: &Arc<[String]>) -> Self {
        let layer = |layer: Layer| joined(row.cells.iter().map(|cell| layer.of(cell).unwrap_or_default()));
        Self { layers: Layer::ALL.map(layer), columns: Some(columns.clone()) }
    }

    pub fn text(&self, layer: Layer) -> String {
        self.layers[layer as usize].replace(BETWEEN, " ")
    }

    /// Without the empty ones at its end.
    pub fn cells(&self, layer: Layer) -> impl Iterator<Item = &str> {
        self.layers[layer as usize].split(BETWEEN)
    }

    /// Empty also where it has no such column.
    pub fn cell(&self, layer: Layer, column: &str) -> &str {
        let at = self.headings().iter().position(|heading| heading == column);
        at.and_then(|at| self.cells(layer).nth(at)).unwrap_or_default()
    }

    pub fn headings(&self) -> &[String] {
        self.columns.as_deref().unwrap_or_default()
    }

    pub fn addresses(&self) -> impl Iterator<Item = &str> {
        self.cells(Layer::Link).chain(self.cells(Layer::Picture)).filter(|address| !address.is_empty())
    }

    pub fn shown(&self) -> &str {
        &self.layers[Layer::Shown as usize]
    }

    pub fn bytes(&self) -> usize {
        self.layers.iter().map(|layer| layer.len()).sum()
    }
}

fn joined<'a>(cells: impl Iterator<Item = &'a str>) -> Box<str> {
    cells.map(|cell| cell.replace(BETWEEN, " ")).collect::<Vec<_>>().join(BETWEEN).trim_end().into()
}
