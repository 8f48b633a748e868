//! Memory for tables that are read at random. On huge pages, fewer of those reads must look up their page.

use std::{
    alloc::{Layout, handle_alloc_error},
    marker::PhantomData,
    ops::{Deref, DerefMut},
};

use bytemuck::Pod;
use memmap2::MmapMut;

/// A slice that starts as all zeros, at the start of a page.
pub struct Pages<T> {
    map: Option<MmapMut>,
    items: PhantomData<T>,
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self { map: None, items: PhantomData }
    }
}

impl<T: Pod> Pages<T> {
    pub fn zeroed(len: usize) -> Self {
        let map = MmapMut::map_anon(len * size_of::<T>()).unwrap_or_else(|_| handle_alloc_error(Layout::new::<T>()));
        #[cfg(target_os = "linux")]
        map.advise(memmap2::Advice::HugePage).ok();
        Self { map: Some(map), items: PhantomData }
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        self.map.as_deref().map_or(&[], bytemuck::cast_slice)
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        self.map.as_deref_mut().map_or(&mut [], bytemuck::cast_slice_mut)
    }
}
