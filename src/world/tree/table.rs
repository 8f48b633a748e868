//! A map from four squares to one, which is where `HashLife` spends its time.
//!
//! Nearly every lookup misses the processor's cache. Here one takes a single cache line and no branch, so that many
//! can wait for memory at once, which a general map does not allow.

use super::{Id, Quad, VOID, pages::Pages};

/// A cache line: three keys of two words each, and then for each one more than its value, in half a word.
type Bucket = [u64; 8];
const SLOTS: usize = 3;
const LEAST_BUCKETS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
struct Key(u64, u64);

impl Key {
    /// Marks a free slot. It is never stored, as four empty squares always give an empty one.
    const FREE: Self = Self(0, 0);

    #[inline(always)]
    fn of(quad: Quad) -> Self {
        Self(u64::from(quad[0]) | u64::from(quad[1]) << 32, u64::from(quad[2]) | u64::from(quad[3]) << 32)
    }

    #[inline(always)]
    fn at(bucket: &Bucket, slot: usize) -> Self {
        Self(bucket[2 * slot], bucket[2 * slot + 1])
    }

    /// By the top bits of its hash, so that growing goes through both tables in order.
    #[inline(always)]
    fn home(self, buckets: usize) -> usize {
        let mixed = self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(31) ^ self.1;
        ((u128::from(mixed.wrapping_mul(0xd6e8_feb8_6659_fd93)) * buckets as u128) >> 64) as usize
    }
}

#[inline(always)]
fn stored(bucket: &Bucket, slot: usize) -> u32 {
    (bucket[2 * SLOTS + slot / 2] >> (slot % 2 * 32)) as u32
}

#[inline(always)]
fn stored_for(bucket: &Bucket, key: Key) -> u32 {
    let if_equal = |slot: usize| {
        let other = Key::at(bucket, slot);
        std::hint::select_unpredictable((other.0 ^ key.0) | (other.1 ^ key.1) == 0, stored(bucket, slot), 0)
    };
    if_equal(0) | if_equal(1) | if_equal(2)
}

#[derive(Default)]
pub struct QuadTable {
    buckets: Pages<Bucket>,
    len: usize,
}

impl QuadTable {
    /// [`Self::get`] for several at once. It may miss one that is there.
    #[inline(always)]
    pub fn glance<const N: usize>(&self, quads: &[Quad; N]) -> [Option<Id>; N] {
        let buckets = &*self.buckets;
        let mut found = [None; N];
        for (found, &quad) in found.iter_mut().zip(quads) {
            let key = Key::of(quad);
            let stored = buckets.get(key.home(buckets.len())).map_or(0, |bucket| stored_for(bucket, key));
            *found = (stored | u32::from(key.0 | key.1 == 0)).checked_sub(1);
        }
        found
    }

    #[inline]
    pub fn get(&self, quad: Quad) -> Option<Id> {
        let buckets = &*self.buckets;
        let key = Key::of(quad);
        if key == Key::FREE {
            return Some(VOID);
        }
        let mut place = key.home(buckets.len());
        loop {
            let bucket = buckets.get(place)?;
            let stored = stored_for(bucket, key);
            if stored != 0 || Key::at(bucket, SLOTS - 1) == Key::FREE {
                return stored.checked_sub(1);
            }
            place = (place + 1) & (buckets.len() - 1);
        }
    }

    /// For a quad that it does not have.
    #[inline]
    pub fn insert(&mut self, quad: Quad, value: Id) {
        if self.len >= 2 * self.buckets.len() {
            self.grow();
        }
        put(&mut self.buckets, Key::of(quad), value + 1);
        self.len += 1;
    }

    #[cold]
    fn grow(&mut self) {
        let factor = if self.bytes() < 1 << 20 { 4 } else { 2 };
        let mut grown = Pages::zeroed((factor * self.buckets.len()).max(LEAST_BUCKETS));
        let buckets = &mut *grown;
        for bucket in &*self.buckets {
            for slot in (0..SLOTS).take_while(|&slot| stored(bucket, slot) != 0) {
                put(buckets, Key::at(bucket, slot), stored(bucket, slot));
            }
        }
        self.buckets = grown;
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&*self.buckets) as u64
    }
}

#[inline(always)]
fn put(buckets: &mut [Bucket], key: Key, value: u32) {
    let mut place = key.home(buckets.len());
    while stored(&buckets[place], SLOTS - 1) != 0 {
        place = (place + 1) & (buckets.len() - 1);
    }
    let bucket = &mut buckets[place];
    let slot = usize::from(stored(bucket, 0) != 0) + usize::from(stored(bucket, 1) != 0);
    bucket[2 * slot] = key.0;
    bucket[2 * slot + 1] = key.1;
    bucket[2 * SLOTS + slot / 2] |= u64::from(value) << (slot % 2 * 32);
}

/// The squares of one level.
#[derive(Default)]
pub struct Nodes {
    ids: QuadTable,
    /// By id.
    quads: Pages<Quad>,
}

impl Nodes {
    #[inline]
    pub fn quarters(&self, id: Id) -> Quad {
        self.quads.get(id as usize).copied().unwrap_or_default()
    }

    #[inline]
    pub fn id_of(&mut self, quad: Quad) -> Id {
        self.ids.get(quad).unwrap_or_else(|| {
            let id = self.len() + 1;
            if id >= self.quads.len() {
                let mut grown = Pages::zeroed((4 * self.quads.len()).max(4 * LEAST_BUCKETS));
                grown[..self.quads.len()].copy_from_slice(&self.quads);
                self.quads = grown;
            }
            self.quads[id] = quad;
            self.ids.insert(quad, id as Id);
            id as Id
        })
    }

    pub fn len(&self) -> usize {
        self.ids.len
    }

    /// Pages that have not been written to take none.
    pub fn bytes(&self) -> u64 {
        self.ids.bytes() + (self.len() * size_of::<Quad>()) as u64
    }
}
