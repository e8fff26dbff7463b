//! `parlor._parlor`, the native part of the Python package. Only `solvers` names a game.

mod batch;
mod coach;
mod convert;
mod game;
mod solvers;
mod workers;

use pyo3::prelude::*;

#[pymodule(name = "_parlor")]
fn native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    convert::register(module)?;
    game::register(module)?;
    module.add_class::<batch::Batch>()?;
    solvers::register(module)
}
