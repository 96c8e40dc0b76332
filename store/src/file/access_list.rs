//! Windows' permissions: each file has a list of who may do what with it.
//!
//! Lists are handled here in Windows' text form, SDDL. `D:P(A;;FA;;;SY)` is a list that inherits
//! nothing from its folder (`P`), with one entry, which allows (`A`) all access (`FA`) to the system.
//!
//! Failures are passed over, because some file systems keep no lists, as on most USB sticks. Unix
//! ignores a mode there in the same way.

use std::{io, os::windows::ffi::OsStrExt, path::Path};

use windows_permissions::{
    LocalBox, SecurityDescriptor,
    constants::{SeObjectType::SE_FILE_OBJECT, SecurityInformation},
    utilities::current_process_sid,
    wrappers,
};
use windows_sys::Win32::Security::{DACL_SECURITY_INFORMATION, SetFileSecurityW};

/// Leaves a file or a folder to this user, the system and the administrators, as a home folder is.
pub(super) fn make_private(path: &Path) {
    let Ok(user) = current_process_sid() else { return };
    // These flags pass a folder's entries on to the files and folders in it.
    let flags = if path.is_dir() { "OICI" } else { "" };
    let entries = [&user.to_string(), "SY", "BA"].map(|who| format!("(A;{flags};FA;;;{who})"));
    write(path, &format!("D:P{}", entries.concat())).ok();
}

/// Gives `path` the list of `original`, a file in the same folder. Nothing needs doing if that file
/// has no entries, or inherits them (`ID`) from the folder.
pub(super) fn copy(original: &Path, path: &Path) {
    let is_its_own = |list: &String| list.contains('(') && !list.contains("ID;");
    if let Some(list) = read(original).ok().filter(is_its_own) {
        write(path, &list).ok();
    }
}

fn read(path: &Path) -> io::Result<String> {
    let list = SecurityInformation::Dacl;
    let descriptor = wrappers::GetNamedSecurityInfo(path, SE_FILE_OBJECT, list)?;
    let text = wrappers::ConvertSecurityDescriptorToStringSecurityDescriptor(&descriptor, list)?;
    Ok(text.to_string_lossy().into_owned())
}

/// Sets exactly this list. `SetNamedSecurityInfo`, which has a safe wrapper, would under Wine add
/// the folder's entries, and so could not be tested there.
#[allow(unsafe_code, reason = "the call has no safe wrapper")]
fn write(path: &Path, list: &str) -> io::Result<()> {
    let descriptor: LocalBox<SecurityDescriptor> = list.parse()?;
    // The canonical form may be longer than Windows' usual limit of 260 characters.
    let name = Vec::from_iter(path.canonicalize()?.as_os_str().encode_wide().chain([0]));
    let parts = DACL_SECURITY_INFORMATION;
    // SAFETY: the name ends in a NUL, and both it and the valid descriptor outlive the call.
    match unsafe { SetFileSecurityW(name.as_ptr(), parts, descriptor.as_ptr().cast()) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
