//! The names in a folder, which a reading of inputs lists once.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use itertools::Itertools;

/// Each in lower case and as it is, in the order of the first.
type Names = Rc<[(String, OsString)]>;

thread_local! {
    /// Set only on the threads of one reading, which end with it.
    static LISTED: RefCell<Option<HashMap<PathBuf, Names>>> = const { RefCell::new(None) };
}

pub fn remember_on_this_thread() {
    LISTED.set(Some(HashMap::new()));
}

fn names(folder: PathBuf) -> Names {
    let list = |folder: &PathBuf| {
        let names = folder.read_dir().into_iter().flatten().flatten().map(|it| it.file_name());
        names.map(|it| (it.to_string_lossy().to_lowercase(), it)).sorted().collect()
    };
    LISTED.with_borrow_mut(|listed| match listed {
        Some(listed) => Rc::clone(listed.entry(folder).or_insert_with_key(list)),
        None => list(&folder),
    })
}

/// What lies in the folder of a file and has a name that starts so, in any letter case.
pub fn beside(file: &Path, start: &str) -> Vec<PathBuf> {
    let (names, start) = (names(file.with_file_name(".")), start.to_lowercase());
    let from = names.iter().skip(names.partition_point(|it| it.0 < start));
    from.take_while(|it| it.0.starts_with(&start)).map(|it| file.with_file_name(&it.1)).collect()
}

/// The same, by the end of the name.
pub fn beside_ending(file: &Path, end: &str) -> Vec<PathBuf> {
    let names = names(file.with_file_name("."));
    names.iter().filter(|it| it.0.ends_with(end)).map(|it| file.with_file_name(&it.1)).collect()
}

/// The wanted files directly in a folder that are not hidden, in order.
pub fn files_in(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let names = names(Path::new(".").join(folder));
    let wanted = names.iter().filter(|it| !it.0.starts_with('.') && is_wanted(Path::new(&it.1)));
    wanted.map(|it| folder.join(&it.1)).filter(|path| path.is_file()).sorted().collect()
}
