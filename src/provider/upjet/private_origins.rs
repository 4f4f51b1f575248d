//! VPC origins and the permissions of a Lambda function, on upjet.

use super::companions::health_with_a_way_out;
use crate::document::{Tree, tree};
use crate::plan::{Facts, Health, LambdaFunction, Permission, VpcOrigin};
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
        Facts::vpc_origin(name, id, object.health.exists),
    )
}

pub fn encode_vpc_origin(origin: &VpcOrigin, writer: &Writer) -> Vec<Manifest> {
    let VpcOrigin {
        name,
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
        ("originProtocolPolicy", protocol_policy.into()),
        ("originSslProtocols", protocols),
    ]);
    vec![writer.manifest(for_provider(tree([("tags", blocks::tags(tags)), (ENDPOINT, endpoint)])))]
}

pub fn read_permission<'a>(Seen { key, object, .. }: &Seen<'a>) -> (Health, Facts<'a>) {
    let (url_id, statement_id) = (
        Permission::url_id_in(key),
        managed::spec(object).get("statementId").text(),
    );
    (
        object.health.clone(),
        Facts::Permission {
            url_id: url_id.unwrap_or_default(),
            statement_id,
        },
    )
}

pub fn encode_permission(permission: &Permission, writer: &Writer) -> Vec<Manifest> {
    let Permission {
        statement_id,
        function: LambdaFunction { region, name, alias },
        action,
        distribution_arn,
    } = permission;
    let fields = tree([
        ("action", (*action).into()),
        ("functionName", name.into()),
        ("principal", Permission::PRINCIPAL.into()),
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
