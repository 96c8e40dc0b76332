//! Reading a column in place, through Arrow's PyCapsule interface, which pandas, polars and
//! pyarrow all offer.

use arrow_array::{
    Array, ArrayRef,
    cast::AsArray,
    ffi::{self, FFI_ArrowArray, FFI_ArrowSchema},
    ffi_stream::ArrayStreamReader,
    make_array,
};
use pyo3::{prelude::*, types::PyCapsule};

/// The parts of a column of strings. `None` for anything else, and for what cannot be exported, as
/// pandas cannot without pyarrow. The caller then iterates over it.
pub fn chunks(column: &Bound<PyAny>) -> Option<Vec<ArrayRef>> {
    let chunks = of_stream(column).or_else(|| Some(vec![of_array(column)?]))?;
    chunks.iter().all(|chunk| texts(&chunk.slice(0, 0)).is_some()).then_some(chunks)
}

#[expect(unsafe_code, reason = "Arrow's C interface hands over a pointer")]
fn of_stream(column: &Bound<PyAny>) -> Option<Vec<ArrayRef>> {
    let capsule = column.call_method0("__arrow_c_stream__").ok()?.cast_into::<PyCapsule>().ok()?;
    let stream = capsule.pointer_checked(Some(c"arrow_array_stream")).ok()?;
    // SAFETY: A capsule of this name holds an ArrowArrayStream, which its consumer may move out.
    let reader = unsafe { ArrayStreamReader::from_raw(stream.cast().as_ptr()) };
    reader.ok()?.collect::<Result<_, _>>().ok()
}

#[expect(unsafe_code, reason = "Arrow's C interface hands over pointers")]
fn of_array(column: &Bound<PyAny>) -> Option<ArrayRef> {
    let capsules: (Bound<PyCapsule>, Bound<PyCapsule>) =
        column.call_method0("__arrow_c_array__").ok()?.extract().ok()?;
    let schema = capsules.0.pointer_checked(Some(c"arrow_schema")).ok()?.cast::<FFI_ArrowSchema>();
    let array = capsules.1.pointer_checked(Some(c"arrow_array")).ok()?.cast::<FFI_ArrowArray>();
    // SAFETY: Capsules of these names hold an ArrowArray, which its consumer may move out, and its
    // ArrowSchema, which lives as long as `capsules`.
    let data = unsafe { ffi::from_ffi(FFI_ArrowArray::from_raw(array.as_ptr()), schema.as_ref()) };
    data.ok().map(make_array)
}

/// The strings of an array, with "" for a null, or `None` if it holds something else.
pub fn texts(array: &dyn Array) -> Option<Vec<&str>> {
    if let Some(strings) = array.as_string_opt::<i32>() {
        Some(strings.iter().map(Option::unwrap_or_default).collect())
    } else if let Some(strings) = array.as_string_opt::<i64>() {
        Some(strings.iter().map(Option::unwrap_or_default).collect())
    } else if let Some(strings) = array.as_string_view_opt() {
        Some(strings.iter().map(Option::unwrap_or_default).collect())
    } else if array.data_type().is_null() {
        Some(vec![""; array.len()])
    } else {
        of_categories(array)
    }
}

fn of_categories(array: &dyn Array) -> Option<Vec<&str>> {
    let dictionary = array.as_any_dictionary_opt()?;
    let categories = texts(dictionary.values())?;
    if categories.is_empty() {
        return Some(vec![""; array.len()]);
    }
    let keys = dictionary.normalized_keys().into_iter().enumerate();
    Some(keys.map(|(row, key)| if array.is_valid(row) { categories[key] } else { "" }).collect())
}
