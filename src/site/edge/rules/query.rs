//! How a redirect keeps the request's query, even if the user's code has replaced that query.

use oxc_ast::AstKind;
use oxc_ast::ast::{Expression, MemberExpression, ObjectExpression, Program, UnaryOperator};
use oxc_ast_visit::Visit;

const QUERY: &str = "querystring";

/// CloudFront hands over query keys and values still encoded, so they are joined as they are.
/// After a 301 a browser repeats a POST as a GET.
pub const MOVED: &str = "function moved(request, location) {
  var pairs = [], query = request.querystring;
  Object.keys(query).forEach(function (key) {
    (query[key].multiValue || [query[key]]).forEach(function (one) {
      pairs.push(key + '=' + one.value);
    });
  });
  if (pairs.length) location += '?' + pairs.join('&');
  return { statusCode: /^(GET|HEAD)$/.test(request.method) ? 301 : 308, headers: { location: { value: location } } };
}
";

/// CloudFront lets code set the query to text. This variant is at most as long as `MOVED`, so it fits wherever `MOVED`
/// does.
pub const MOVED_WITH_ANY_QUERY: &str = "function moved(request, url) {
  var pairs = [], q = request.querystring || {};
  if (typeof q === 'string') pairs = [q];
  else Object.keys(q).forEach(function (k) {
    (q[k].multiValue || [q[k]]).forEach(function (v) { pairs.push(k + '=' + v.value); });
  });
  if (pairs.length) url += '?' + pairs.join('&');
  return { statusCode: /^(GET|HEAD)$/.test(request.method) ? 301 : 308, headers: { location: { value: url } } };
}
";

const _: () = assert!(MOVED_WITH_ANY_QUERY.len() <= MOVED.len());

/// Whether the code may leave a request with something other than an object for its query.
/// All other code keeps `MOVED`, so that its published function stays as it is.
pub fn may_replace_query(program: &Program) -> bool {
    let mut search = ReplacementSearch::default();
    search.visit_program(program);
    search.is_found
}

#[derive(Default)]
struct ReplacementSearch {
    is_found: bool,
}

impl<'a> Visit<'a> for ReplacementSearch {
    fn enter_node(&mut self, node: AstKind<'a>) {
        if replaces_query(node) {
            self.is_found = true;
        }
    }
}

fn replaces_query(node: AstKind) -> bool {
    match node {
        AstKind::AssignmentExpression(assignment) => {
            is_query(assignment.left.as_member_expression()) && !is_object(&assignment.right)
        }
        AstKind::ObjectProperty(property) => property.key.is_specific_static_name(QUERY) && !is_object(&property.value),
        AstKind::UnaryExpression(unary) => {
            unary.operator == UnaryOperator::Delete && is_query(unary.argument.as_member_expression())
        }
        AstKind::ReturnStatement(statement) => match statement.argument.as_ref().map(Expression::without_parentheses) {
            Some(Expression::ObjectExpression(request)) => has_key(request, "uri") && !has_key(request, QUERY),
            _ => false,
        },
        _ => false,
    }
}

fn is_query(member: Option<&MemberExpression>) -> bool {
    member.and_then(MemberExpression::static_property_name) == Some(QUERY)
}

/// An object's literal, or another request's query.
fn is_object(value: &Expression) -> bool {
    matches!(value, Expression::ObjectExpression(_)) || is_query(value.as_member_expression())
}

fn has_key(object: &ObjectExpression, key: &str) -> bool {
    let mut properties = object.properties.iter().filter_map(|property| property.as_property());
    properties.any(|property| property.key.is_specific_static_name(key))
}
