"""The resource policies of Lambda functions. Every function exists."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from urllib.parse import unquote

from werkzeug.wrappers import Request, Response
from wire import Data

from cloudfront import ACCOUNT

NEEDED_FOR_A_URL = {"lambda:InvokeFunctionUrl", "lambda:InvokeFunction"}


def _answer(content: Data, status: int = 200, error: str = "") -> Response:
    headers = {"X-Amzn-ErrorType": error} if error else {}
    return Response(json.dumps(content), status, headers, content_type="application/json")


@dataclass
class Permissions:
    # By the function's name, with its alias, and then by id.
    statements: dict[str, dict[str, Data]] = field(default_factory=dict)
    # The function behind each URL that a scenario has made known, by the URL's host.
    urls: dict[str, str] = field(default_factory=dict)

    def serve(self, operation: str, request: Request, path: dict[str, str], region: str) -> Response:
        alias = request.args.get("Qualifier")
        name = unquote(path["FunctionName"]).rpartition(":function:")[2] + (f":{alias}" if alias else "")
        statements = self.statements.setdefault(name, {})
        if operation == "AddPermission":
            given = json.loads(request.get_data())
            if given["StatementId"] in statements:
                return _answer({"message": "The statement id exists already."}, 409, "ResourceConflictException")
            statement = {"Sid": given["StatementId"], "Effect": "Allow", "Action": given["Action"]}
            statement["Principal"] = {"Service": given["Principal"]}
            statement["Resource"] = f"arn:aws:lambda:{region}:{ACCOUNT}:function:{name}"
            statement["Condition"] = {"ArnLike": {"AWS:SourceArn": given["SourceArn"]}}
            statements[given["StatementId"]] = statement
            return _answer({"Statement": json.dumps(statement)}, 201)
        if operation == "RemovePermission" and path["StatementId"] in statements:
            del statements[path["StatementId"]]
            return Response(b"", 204)
        if operation == "GetPolicy" and statements:
            policy = {"Version": "2012-10-17", "Id": "default", "Statement": list(statements.values())}
            return _answer({"Policy": json.dumps(policy)})
        return _answer({"Message": "The resource you requested does not exist."}, 404, "ResourceNotFoundException")

    def admits(self, host: str, distribution_arn: str) -> bool:
        statements = self.statements.get(self.urls[host], {}).values()
        own = [one for one in statements if one["Condition"]["ArnLike"]["AWS:SourceArn"] == distribution_arn]
        return {one["Action"] for one in own} >= NEEDED_FOR_A_URL
