//! What the store's files have in common on every system: they are private, and can be read where
//! they cannot be written.

use std::{fs, io::Write, path::Path};

use parlor_store::{Draft, Error, Log, NewFile, Seq, replace_private_file};
use tempfile::TempDir;

fn append(log: &mut Log) {
    let mut transaction = log.begin().unwrap();
    let draft = Draft { stream: "s".into(), count: 1, events: b"hi".into(), ..Draft::default() };
    transaction.append(draft, 0).unwrap();
    transaction.commit().unwrap();
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut names = Vec::from_iter(entries.map(|it| it.file_name().into_string().unwrap()));
    names.sort();
    names
}

#[cfg(unix)]
fn is_private(path: &Path) -> bool {
    std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077 == 0
}

#[cfg(windows)]
fn is_private(path: &Path) -> bool {
    use windows_permissions::{
        constants::{SeObjectType::SE_FILE_OBJECT, SecurityInformation},
        utilities::current_process_sid,
        wrappers::GetNamedSecurityInfo,
    };
    let descriptor = GetNamedSecurityInfo(path, SE_FILE_OBJECT, SecurityInformation::Dacl).unwrap();
    let list = descriptor.dacl().unwrap();
    // This user, the system and the administrators.
    let trusted = [&current_process_sid().unwrap().to_string(), "S-1-5-18", "S-1-5-32-544"];
    let who = |index| list.get_ace(index).unwrap().sid().unwrap().to_string();
    (0..list.len()).all(|index| trusted.contains(&&*who(index)))
}

#[test]
fn a_log_its_side_files_its_copies_and_the_folders_made_for_it_are_private() {
    let folder = TempDir::new().unwrap();
    let path = |name| folder.path().join(name);
    let mut log = Log::at(&path("log.db")).unwrap();
    append(&mut log);
    log.copy_to(&path("copy.db")).unwrap();
    append(&mut Log::at(&path("classes/4B.db")).unwrap());
    replace_private_file(&path("key"), b"old").unwrap();
    replace_private_file(&path("key"), b"new").unwrap();

    assert_eq!(fs::read(path("key")).unwrap(), b"new");
    for name in ["log.db", "log.db-wal", "log.db-shm", "copy.db", "classes", "classes/4B.db", "key"]
    {
        assert!(is_private(&path(name)), "{name}");
    }
}

#[test]
fn a_new_file_leaves_its_own_name_or_nothing() {
    let folder = TempDir::new().unwrap();
    let [finished, abandoned, late] =
        ["a", "b", "a"].map(|name| NewFile::create(&folder.path().join(name)).unwrap());
    finished.file().write_all(b"whole").unwrap();
    finished.finish().unwrap();
    drop(abandoned);
    assert!(late.finish().is_err());
    assert_eq!(names_in(folder.path()), ["a"]);
    assert_eq!(fs::read(folder.path().join("a")).unwrap(), b"whole");
}

#[test]
fn a_log_that_is_marked_read_only_is_read_whatever_its_name() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("élèves #1 100%.db");
    append(&mut Log::at(&path).unwrap());
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();

    assert_eq!(Log::at(&path).unwrap().head().unwrap().seq, Seq(1));
    // Root may write to any file, and so reads this one in the usual way.
    if fs::File::options().write(true).open(&path).is_err() {
        assert!(matches!(Log::at(&path).unwrap().begin(), Err(Error::ReadOnly)));
        assert_eq!(names_in(folder.path()), ["élèves #1 100%.db"]);
    }
}
