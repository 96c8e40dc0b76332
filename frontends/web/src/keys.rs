//! The one secret that all others are derived from, kept in a private file beside the log.
//!
//! The links, the short code and the guests' tokens all follow from it, so they outlast a restart.
//! None of them is in the log, so no export or backup lets anyone in.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use parlor_core::{
    replace_private_file,
    room::{Occupant, Pass},
};
use serde::{Deserialize, Serialize};

/// Without vowels, which could spell something, and without those that are mistaken for one another.
const CODE_LETTERS: &[u8] = b"BCDFGHJKMNPQRTVWXZ2346789";
const CODE_LENGTH: usize = 6;

/// 128 random bits, in hexadecimal.
pub(crate) fn new_secret() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// What a server keeps for its next start.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Kept {
    pub key: Key,
    /// The port that it listened on, which is part of the links.
    pub port: Option<u16>,
    /// The class that it served, unless that was the log that it was started on.
    pub class: Option<String>,
}

/// The file that holds what is [`Kept`]. A log without a file has none.
pub(crate) struct KeyFile(Option<PathBuf>);

impl KeyFile {
    pub(crate) fn beside(log: Option<&Path>) -> Self {
        Self(log.map(|log| {
            let mut path = log.as_os_str().to_owned();
            path.push("-links");
            path.into()
        }))
    }

    /// What the file holds, or else a new key. With `--new-links` the key is new in any case.
    pub(crate) fn read(&self, new_links: bool) -> Result<Kept, String> {
        let key = Key(new_secret().map_err(|cause| cause.to_string())?);
        let first = Kept { key, port: None, class: None };
        let Some(path) = &self.0 else { return Ok(first) };
        match fs::read(path).and_then(|json| Ok(serde_json::from_slice::<Kept>(&json)?)) {
            Ok(kept) if new_links => Ok(Kept { key: first.key, ..kept }),
            Ok(kept) => Ok(kept),
            Err(cause) if new_links || cause.kind() == io::ErrorKind::NotFound => Ok(first),
            Err(cause) => Err(format!("{}: {cause}; --new-links replaces it", path.display())),
        }
    }

    /// Replaces the file at one stroke, with one that only its owner can read.
    pub(crate) fn write(&self, kept: &Kept) -> Result<(), String> {
        let Some(path) = &self.0 else { return Ok(()) };
        let write = || replace_private_file(path, &serde_json::to_vec(kept)?);
        write().map_err(|cause| format!("cannot keep the links in {}: {cause}", path.display()))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Key(String);

impl Key {
    /// A class has its own key, so that its link and its tokens open no other class.
    pub(crate) fn of_class(&self, class: Option<&str>) -> Self {
        Self(self.secret(&format!("class {}", class.unwrap_or_default())))
    }

    pub(crate) fn host_secret(&self) -> String {
        self.secret("host")
    }

    pub(crate) fn guest_secret(&self) -> String {
        self.secret("guests")
    }

    pub(crate) fn token(&self, Occupant { seat, pass, .. }: &Occupant) -> String {
        self.secret(&format!("token {} {}", seat.0, pass.nonce))
    }

    /// The short code that stands in for the guests' link.
    pub(crate) fn code(&self) -> String {
        let letter = |&byte: &u8| char::from(CODE_LETTERS[usize::from(byte) % CODE_LETTERS.len()]);
        self.derive("code")[..CODE_LENGTH].iter().map(letter).collect()
    }

    /// Tells this key from others, and reveals nothing of it.
    pub(crate) fn fingerprint(&self) -> u32 {
        let [a, b, c, d, ..] = self.derive("fingerprint");
        u32::from_le_bytes([a, b, c, d])
    }

    pub(crate) fn new_pass(&self) -> io::Result<Pass> {
        Ok(Pass { key: self.fingerprint(), nonce: getrandom::u32().map_err(io::Error::other)? })
    }

    fn secret(&self, purpose: &str) -> String {
        blake3::Hash::from(self.derive(purpose)).to_hex()[..32].to_owned()
    }

    fn derive(&self, purpose: &str) -> [u8; 32] {
        blake3::keyed_hash(blake3::hash(self.0.as_bytes()).as_bytes(), purpose.as_bytes()).into()
    }
}
