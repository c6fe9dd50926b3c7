//! Carries results and errors across to JavaScript.

use serde::{Serialize, Serializer};
use tsify::{Ts, Tsify};
use wasm_bindgen::JsValue;

use crate::bulk::Bulk;
use crate::{Error, Result};

/// `www/api` turns the text into a `BpError`.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        error.to_string().into()
    }
}

/// A result as a plain object, with `null` for what is missing.
pub fn to_js<T: Tsify + Serialize>(value: &T) -> Result<Ts<T>> {
    let js = value.serialize(&serde_wasm_bindgen::Serializer::json_compatible());
    js.map(Ts::new_unchecked).map_err(|error| Error::new("result", error.to_string()))
}

macro_rules! typed_arrays {
    ($($number:ty => $array:ident),*) => {$(
        impl Serialize for Bulk<$number> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serde_wasm_bindgen::preserve::serialize(&js_sys::$array::from(&self.0[..]), serializer)
            }
        }
    )*};
}
typed_arrays!(f64 => Float64Array, f32 => Float32Array, u32 => Uint32Array, u8 => Uint8Array);
