//! Whatever our Struct reader accepts, prost-types must read the same way.
#![no_main]

use function_cloudfront::fuzzing::read_struct;
use prost::Message;
use prost_types::Struct;
use prost_types::value::Kind;
use serde_json::Value;

fn agrees(ours: &Value, theirs: &Option<Kind>) -> bool {
    match theirs {
        None | Some(Kind::NullValue(_)) => ours.is_null(),
        Some(Kind::BoolValue(flag)) => ours == flag,
        Some(Kind::StringValue(text)) => ours == text,
        Some(Kind::NumberValue(number)) => ours.as_f64() == number.is_finite().then_some(*number),
        Some(Kind::ListValue(list)) => ours.as_array().is_some_and(|items| {
            items.len() == list.values.len() && items.iter().zip(&list.values).all(|(ours, theirs)| agrees(ours, &theirs.kind))
        }),
        Some(Kind::StructValue(object)) => ours.as_object().is_some_and(|fields| {
            fields.len() == object.fields.len() && object.fields.iter().all(|(key, theirs)| agrees(&ours[key], &theirs.kind))
        }),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    function_cloudfront::run_function(bytes.to_vec());
    let Some((ours, encoded)) = read_struct(bytes) else { return };
    for bytes in [bytes, &encoded] {
        match Struct::decode(bytes) {
            Ok(theirs) => assert!(agrees(&ours, &Some(Kind::StructValue(theirs)))),
            // prost stops at about 32 levels, and we at 64.
            Err(error) => assert!(error.to_string().contains("recursion limit"), "{error}"),
        }
    }
});
