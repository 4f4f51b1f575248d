"""CloudFront's VPC origins, which take a deployment to make and cannot change while they are in use."""

from __future__ import annotations

import time
import uuid
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from config import refuse_unless
from wire import Data

if TYPE_CHECKING:
    from cloudfront import CloudFront


@dataclass
class VpcOrigin:
    arn: str
    config: Data
    deployed_at: float
    etag: str = field(default_factory=lambda: uuid.uuid4().hex[:14].upper())

    @property
    def status(self) -> str:
        return "Deployed" if time.time() >= self.deployed_at else "Deploying"


class VpcOrigins:
    def __init__(self, cloudfront: CloudFront, account: str) -> None:
        self.cloudfront, self.account = cloudfront, account
        self.made: dict[str, VpcOrigin] = {}

    def call(self, operation: str, parameters: Data) -> Data:
        if operation == "CreateVpcOrigin":
            return self._create(parameters)
        id_ = parameters["Id"]
        refuse_unless(id_ in self.made, "The VPC origin does not exist.", "EntityNotFound", 404)
        view = self._view(id_)
        if operation == "GetVpcOrigin":
            return view
        is_current = parameters.get("IfMatch") == self.made[id_].etag
        refuse_unless(is_current, "The request didn't meet the preconditions.", "PreconditionFailed", 412)
        verb = operation.removesuffix("VpcOrigin")
        refuse_unless(not self.cloudfront.users(id_), "It is in use.", f"Cannot{verb}EntityWhileInUse", 409)
        if verb == "Delete":
            del self.cloudfront.tags[self.made.pop(id_).arn]
            return view
        self._put(id_, parameters["VpcOriginEndpointConfig"])
        return self._view(id_)

    def check_use(self, settings: Data) -> None:
        """Ids that were not made here are taken to be shared by another account."""
        if settings.get("OwnerAccountId") == self.account:
            del settings["OwnerAccountId"]
        id_ = settings["VpcOriginId"]
        is_usable = id_.startswith("vo_shared") or (id_ in self.made and self.made[id_].status == "Deployed")
        refuse_unless(is_usable, "The VPC origin does not exist or is not deployed.", "EntityNotFound", 404)

    def _create(self, parameters: Data) -> Data:
        config, id_ = parameters["VpcOriginEndpointConfig"], f"vo_{uuid.uuid4().hex[:22]}"
        is_new = all(other.config["Name"] != config["Name"] for other in self.made.values())
        refuse_unless(is_new, "A VPC origin has this name.", "EntityAlreadyExists", 409)
        self._put(id_, config)
        self.cloudfront.tags[self.made[id_].arn] = {}
        self.cloudfront.tag_resource({"Resource": self.made[id_].arn} | parameters)
        return self._view(id_) | {"log": {"id": id_, "name": config["Name"]}}

    def _put(self, id_: str, config: Data) -> None:
        arn = f"arn:aws:cloudfront::{self.account}:vpcorigin/{id_}"
        self.made[id_] = VpcOrigin(arn, config, time.time() + self.cloudfront.settings.deploy_seconds)

    def _view(self, id_: str) -> Data:
        one, created = self.made[id_], "2026-01-01T00:00:00Z"
        view = {"Id": id_, "Arn": one.arn, "AccountId": self.account, "Status": one.status}
        view |= {"CreatedTime": created, "LastModifiedTime": created}
        return {"VpcOrigin": view | {"VpcOriginEndpointConfig": one.config}, "ETag": one.etag}
