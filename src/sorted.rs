//! Sorting that costs an embed little: each use of the standard sort adds several kilobytes of its own.

use std::collections::BinaryHeap;

pub fn sorted<T: Ord>(items: Vec<T>) -> Vec<T> {
    BinaryHeap::from(items).into_sorted_vec()
}

/// The indices of `keys` from the smallest key up. Equal keys keep their order.
pub fn order_of(keys: &mut dyn Iterator<Item = u64>) -> Vec<usize> {
    sorted(keys.zip(0..).collect()).into_iter().map(|(_, index)| index).collect()
}

pub fn sorted_by_key<T: Copy>(items: &[T], key: impl Fn(T) -> u64) -> Vec<T> {
    order_of(&mut items.iter().copied().map(key)).into_iter().map(|index| items[index]).collect()
}
