//! A Lambda function's permission on upjet. Its name is the id of its statement.

use super::shared;
use crate::plan::kinds::permission::{self, LambdaFunction, Permission};
use crate::plan::{Facts, LinkFacts};
use crate::provider::annotations::{EXTERNAL_NAME, Recovered};
use crate::provider::common::managed::{self, for_provider};
use crate::provider::interface::{Codec, ObjectCodec, ObservedCompanion, Reading, Writer};
use crate::provider::json::{fields, unless_empty};
use crate::provider::object::{Composed, Manifest, ObjectKind};
use crate::provider::upjet::status;

const STATEMENT_ID: &str = "statementId";

pub static CODEC: Codec<Permission> = Codec {
    kind: &permission::KIND,
    object: ObjectCodec {
        is_named_by_us: true,
        recover: Some(recover),
        ..shared::object(ObjectKind::new("lambda", "v1beta1", "Permission"), read)
    },
    encode,
    unsupported: |_| None,
};

fn read<'a>(observed: &ObservedCompanion<'a>) -> Reading<'a> {
    let object = observed.object;
    let name = managed::spec(object).get(STATEMENT_ID).text();
    let id = if object.health.exists { Some(name) } else { None };
    Reading::of(
        object,
        Facts::Link(LinkFacts {
            name,
            id,
            ..LinkFacts::default()
        }),
    )
}

fn encode(permission: &Permission, writer: &Writer) -> Vec<Manifest> {
    let LambdaFunction { region, name, alias } = &permission.function;
    let mut manifest = writer.manifest(for_provider(fields! {
        "action": permission.action,
        "functionName": name,
        "principal": permission::PRINCIPAL,
        "qualifier": unless_empty(alias),
        "region": region,
        "sourceArn": writer.ids.in_role(permission::SOURCE).next(),
        STATEMENT_ID: writer.name,
    }));
    EXTERNAL_NAME.write(&mut manifest, writer.name);
    vec![manifest]
}

fn recover<'a>(key: &'a str, composed: &Composed<'a>) -> Vec<Recovered<'a>> {
    let object = composed.get(key);
    managed::recover_external_name(object, || {
        managed::spec(object).get(STATEMENT_ID).filled().or(status::id(object))
    })
}
