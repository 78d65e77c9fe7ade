use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use azresil::{Inputs, Sources, StartingConfig};

use super::{Status, output};

const NAME: &str = "azresil.yaml";

pub fn run() -> Result<Status> {
    for name in [NAME, "azresil.yml"] {
        ensure!(
            Path::new(name).symlink_metadata().is_err(),
            "{name} is there already, and is left as it is"
        );
    }
    let inputs = Inputs::read(Sources::of(["."]))?;
    let config = StartingConfig::of(&inputs);
    let write = || File::create_new(NAME)?.write_all(config.text().as_bytes());
    write().with_context(|| format!("cannot write {NAME}"))?;
    output::notices("gap", inputs.gaps());
    match config.target_count() {
        0 => output::note(format_args!(
            "wrote {NAME} with no target, since no infrastructure code was found"
        )),
        count => {
            output::note(format_args!("wrote {NAME}; targets: {count}. Run `azresil scan` next"))
        }
    }
    Ok(Status::from_outcome(false, false, !inputs.gaps().is_empty()))
}
