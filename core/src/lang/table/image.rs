//! The bytes of a table, the same in memory as in its file, so that opening it parses nothing.
//! All of parlor's `unsafe` is here: a memory map and a prefetch.

use std::{fs::File, io};

use bytemuck::{Pod, Zeroable};
use memmap2::Mmap;
use serde::{Deserialize, Serialize};

/// Sections start on cache lines.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line([u8; 64]);

/// Arrays of plain data, end to end.
pub enum Image {
    Built(Vec<Line>),
    Mapped(Mmap),
}

/// The place of one array in an [`Image`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Section {
    start: usize,
    end: usize,
}

impl Image {
    #[expect(unsafe_code, reason = "reading a table would take longer than most runs")]
    pub fn map(file: &File) -> io::Result<Self> {
        // SAFETY: the file must not change while it is mapped. It lies in a folder that only its
        // owner can write, and parlor only ever replaces it by renaming another over it.
        unsafe { Mmap::map(file) }.map(Self::Mapped)
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Built(lines) => bytemuck::cast_slice(lines),
            Self::Mapped(map) => map,
        }
    }

    #[inline]
    pub fn get<T: Pod>(&self, section: Section) -> &[T] {
        bytemuck::cast_slice(&self.bytes()[section.start..section.end])
    }

    /// Adds an array at the end.
    pub fn push<T: Pod>(&mut self, items: &[T]) -> Section {
        let Self::Built(lines) = self else { unreachable!("a mapped table is complete") };
        let start = size_of_val(&lines[..]);
        let end = start + size_of_val(items);
        lines.resize(end.div_ceil(size_of::<Line>()), Line::zeroed());
        bytemuck::cast_slice_mut(lines)[start..end]
            .copy_from_slice(bytemuck::cast_slice::<T, u8>(items));
        Section { start, end }
    }
}

/// Hints that `items[index]` will be read soon. It changes nothing but the time that takes.
#[inline]
#[allow(unsafe_code, reason = "scoring is otherwise one long wait for memory")]
pub fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    // SAFETY: a prefetch reads nothing into the program, and cannot fault at any address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch(_address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    // SAFETY: as above.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _address, options(nostack, readonly, preserves_flags));
    }
}

impl Default for Image {
    fn default() -> Self {
        Self::Built(Vec::new())
    }
}
