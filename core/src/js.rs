//! Retrieval and merge for JavaScript. Values cross as JSON, in the shapes that the HTTP API uses.
//!
//! Their TypeScript types are in `js.d.ts`, which the test in `api/tests/typescript.rs` generates.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::agents::ContextQuery;
use crate::api::SearchWorkspace;
use crate::browse::Listing;
use crate::index::Embedding;
use crate::item::Content;
use crate::merge::Merge;
use crate::retrieval::{Search, Sources};
use crate::snapshot;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("js.d.ts");

/// A workspace's index, as `GET /snapshot` gives it.
#[wasm_bindgen]
pub struct Snapshot(snapshot::Snapshot);

#[wasm_bindgen]
impl Snapshot {
    /// Throws if the bytes are damaged or of another version.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Result<Self, JsError> {
        Ok(Self(snapshot::Snapshot::read(bytes, |_| None)?.checked()?))
    }

    /// The response that `POST /context` gives. `embedding` is that of the task, from `POST
    /// /embed`.
    #[wasm_bindgen(unchecked_return_type = "Context")]
    pub fn context(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ContextRequest")] request: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Embedding | null")] embedding: JsValue,
    ) -> Result<JsValue, JsError> {
        let embedding: Option<Embedding> = from_js(&embedding)?;
        let query: ContextQuery = from_js(&request)?;
        let snapshot = self.0.clone().with_own_notes();
        let sources = Sources {
            embedding: embedding.as_ref(),
            ..Sources::new(&snapshot.knowledge, &snapshot.path_facts)
        };
        to_js(&query.answer(sources)?)
    }

    /// The items that `GET /search` finds.
    #[wasm_bindgen(unchecked_return_type = "Listing")]
    pub fn search(
        &self,
        question: &str,
        limit: Option<usize>,
        #[wasm_bindgen(unchecked_optional_param_type = "Embedding | null")] embedding: JsValue,
    ) -> Result<JsValue, JsError> {
        let embedding: Option<Embedding> = from_js(&embedding)?;
        let search = Search {
            knowledge: &self.0.knowledge,
            embedding: embedding.as_ref(),
        };
        let limit = limit.unwrap_or(SearchWorkspace::DEFAULT_LIMIT);
        to_js(&Listing::of(
            &search.find(question),
            search.knowledge,
            limit,
        ))
    }
}

/// Combines two edits of one item.
#[wasm_bindgen(unchecked_return_type = "Merge")]
pub fn merge(
    #[wasm_bindgen(unchecked_param_type = "Content")] base: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Content")] current: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Content")] mine: JsValue,
) -> Result<JsValue, JsError> {
    let base: Content = from_js(&base)?;
    let current: Content = from_js(&current)?;
    let mine: Content = from_js(&mine)?;
    to_js(&Merge::new(&base, &current, &mine))
}

/// Reads `undefined`, and anything else that has no JSON form, as `null`.
fn from_js<T: DeserializeOwned>(value: &JsValue) -> Result<T, JsError> {
    let json = js_sys::JSON::stringify(value)
        .ok()
        .and_then(|json| json.as_string());
    Ok(serde_json::from_str(json.as_deref().unwrap_or("null"))?)
}

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(js_sys::JSON::parse(&serde_json::to_string(value)?).unwrap_or_default())
}
