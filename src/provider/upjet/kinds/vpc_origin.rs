//! VPC origins and the permissions of a Lambda function, on upjet.

use super::companions::health_with_a_way_out;
use crate::document::{Tree, tree};
use crate::plan::kinds::permission::{self, LambdaFunction, Permission};
use crate::plan::kinds::vpc_origin::{self, VpcOrigin};
use crate::plan::{Facts, Health, LinkFacts};
use crate::provider::Manifest;
use crate::provider::companions::{Seen, Writer};
use crate::provider::dialect::blocks;
use crate::provider::managed::{self, EXTERNAL_NAME, for_provider};

const ENDPOINT: &str = "vpcOriginEndpointConfig";

/// Its creation ends only once it is deployed.
pub fn read_vpc_origin<'a>(Seen { object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let (name, id) = (
        managed::spec(object).at(&[ENDPOINT, "name"]),
        managed::status(object).get("id"),
    );
    (
        health_with_a_way_out(object),
        Facts::Link(LinkFacts {
            version: object.health.exists.then_some(vpc_origin::DEPLOYED),
            ..LinkFacts::new(name, id)
        }),
    )
}

pub fn encode_vpc_origin(origin: &VpcOrigin, writer: &Writer) -> Vec<Manifest> {
    let name = writer.name;
    let VpcOrigin {
        arn,
        protocol_policy,
        http_port,
        https_port,
        ssl_protocols,
        tags,
    } = origin;
    // Here alone Terraform asks for the quantity.
    let protocols = tree([
        ("items", Tree::list(ssl_protocols)),
        ("quantity", (ssl_protocols.len() as i64).into()),
    ]);
    let endpoint = tree([
        ("arn", arn.into()),
        ("httpPort", (*http_port).into()),
        ("httpsPort", (*https_port).into()),
        ("name", name.into()),
        ("originProtocolPolicy", protocol_policy.as_str().into()),
        ("originSslProtocols", protocols),
    ]);
    vec![writer.manifest(for_provider(tree([("tags", blocks::tags(tags)), (ENDPOINT, endpoint)])))]
}

pub fn read_permission<'a>(Seen { object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let statement_id = managed::spec(object).get("statementId").text();
    let facts = LinkFacts {
        name: statement_id,
        id: object.health.exists.then_some(statement_id),
        ..LinkFacts::default()
    };
    (object.health.clone(), Facts::Link(facts))
}

pub fn encode_permission(permission: &Permission, writer: &Writer) -> Vec<Manifest> {
    let Permission {
        url_id: _,
        function: LambdaFunction { region, name, alias },
        action,
    } = permission;
    let statement_id = writer.name;
    let distribution_arn = writer.ids.in_role(permission::SOURCE).next();
    let fields = tree([
        ("action", (*action).into()),
        ("functionName", name.into()),
        ("principal", permission::PRINCIPAL.into()),
        ("qualifier", Tree::unless_empty(alias)),
        ("region", region.into()),
        ("sourceArn", distribution_arn.into()),
        ("statementId", statement_id.into()),
    ]);
    vec![
        writer
            .manifest(for_provider(fields))
            .annotated(EXTERNAL_NAME, statement_id),
    ]
}
