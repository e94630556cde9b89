//! Changes to a document, each named by a JSON pointer.

use serde_json::{Map, Value};

/// Pointers with their new values, applied in order.
pub type Patch = Map<String, Value>;

/// Sets what a pointer names, making objects on the way. `None` removes it. The index just past a list's end, or `-`,
/// adds an item.
pub fn put(root: &mut Value, pointer: &str, value: Option<Value>) {
    let Some((parent, name)) = pointer.rsplit_once('/') else { return };
    if root.pointer(parent).is_none() && value.is_some() {
        put(root, parent, Some(if name == "-" { Value::Array(Vec::new()) } else { Map::new().into() }));
    }
    let name = name.replace("~1", "/").replace("~0", "~");
    match (root.pointer_mut(parent), value) {
        (Some(Value::Object(fields)), Some(value)) => drop(fields.insert(name, value)),
        (Some(Value::Object(fields)), None) => drop(fields.shift_remove(&name)),
        (Some(Value::Array(items)), value) => match (name.parse().ok().filter(|&index| index < items.len()), value) {
            (Some(index), Some(value)) => items[index] = value,
            (Some(index), None) => drop(items.remove(index)),
            (None, value) => items.extend(value.filter(|_| name == "-" || name.parse() == Ok(items.len()))),
        },
        _ => {}
    }
}

/// A null removes what its pointer names.
pub fn apply(root: &mut Value, patch: &Patch) {
    for (pointer, value) in patch {
        put(root, pointer, Some(value.clone()).filter(|value| !value.is_null()));
    }
}
