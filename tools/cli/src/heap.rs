//! How much of the heap is in huge pages.

#![allow(unsafe_code)]

const HUGE_PAGE: usize = 2 << 20;
const IN_HUGE_PAGES: usize = 16 << 20;
/// What mimalloc reserves at first, and asks huge pages for.
const ARENA: usize = 1 << 30;

/// Huge pages spare a small job its page faults. But a virtual machine hands free ones back to its
/// host, and fetching a hundred megabytes of them again can take as long as the job itself.
pub(crate) fn limit_huge_pages() {
    let early_block = Box::new(0_u8);
    let start =
        std::ptr::from_ref(&*early_block).map_addr(|at| (at + IN_HUGE_PAGES) & !(HUGE_PAGE - 1));
    // SAFETY: this advice changes no memory's contents or rights, whatever is mapped there.
    unsafe { libc::madvise(start.cast_mut().cast(), ARENA, libc::MADV_NOHUGEPAGE) };
}
