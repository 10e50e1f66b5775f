// HCL's native syntax: expressions, templates and bodies.
//
// Three conventions keep it linear and its messages precise:
// - A rule commits on its first token. If it then cannot match, it throws an error from the message catalogue instead
//   of backtracking. No expression is parsed twice, and the changes of `Enter` to `state` never need a rollback.
// - An expression consumes its trailing trivia (whitespace and comments), but its span ends at its last token.
// - Every parse failure throws a catalogue error, so the build removes Peggy's tracking of expected tokens.

{{
import { normalizeString } from "../../runtime/support/strings.js";
import * as errors from "../diagnostics/messages/syntax.js";
import {
  applySteps,
  buildBinaryExpression,
  buildForExpression,
  buildLegacyIndex,
  buildNameOrKeyword,
  buildNumberLiteral,
  normalizeObjectKey,
} from "./expressions.js";
import { buildBody } from "./bodies.js";
import { decodeQuoted, decodeUnquoted } from "./escapes.js";
import { TemplateBuilder } from "./templates.js";
import { skipTrivia, isHeredocTerminator, NUMBER_TAIL } from "./tokens.js";
}}

{
const { state } = options;
const createNode = (kind, fields) => state.createNode(kind, offset(), range().end, fields);
const throwAtCursor = (diagnostic) => state.throwAtToken(offset(), diagnostic);

// Peggy's own loops test each character with a RegExp and collect it in an array, which takes most of a parse.
// `skipPattern` instead advances the cursor over a run of characters with one sticky RegExp.
function moveCursor(targetOffset) {
  peg$currPos = targetOffset;
  return true;
}

function skipPattern(pattern) {
  pattern.lastIndex = offset();
  return pattern.test(input) && moveCursor(pattern.lastIndex);
}
}

ExpressionFile = _ @Expression (End / &{ throwAtCursor(errors.createExpressionEndError) })

TemplateFile
  = template:NewTemplate (segment:(Line / Sequence / TextFromBareReturn) { template.add(segment); })*
    { return template.finish(0, input.length, input.length); }

BodyFile
  = items:Items (End / &{ throwAtCursor(errors.createBodyItemError) })
    { return buildBody(state, 0, input.length, items); }

// Bodies

Items = __ @(@Item __)*

Item
  = start:Offset name:Identifier _
    @(
      Equals _ value:Expression (&LineEnd / End / &{ throwAtCursor(errors.createArgumentEndError) })
      { return state.createNode("argument", start, value.end, { name: normalizeString(name), value }); }
    / &(["{] / Identifier) labels:(@Label _)* body:BlockBody _
      (&LineEnd / End / &{ throwAtCursor(errors.createBlockEndError) })
      {
        const headerEnd = labels.at(-1)?.end ?? start + name.length;
        const labelValues = labels.map((label) => normalizeString(label.value));
        const header = { type: normalizeString(name), labels: labelValues, headerEnd };
        return state.createNode("block", start, body.end, { ...header, body });
      }
    / &{ state.throwAtToken(start, errors.INCOMPLETE_BODY_ITEM) }
    )

Label
  = value:(Identifier / '"' @QuotedLabel ('"' / &{ throwAtCursor(errors.createLabelError) }))
    { return { value, end: range().end }; }

QuotedLabel = text:QuotedText? { return text?.value ?? ""; }

BlockBody
  = start:Offset ("{" / &{ throwAtCursor(errors.createBlockHeaderError) }) EnterBlock _
    items:(
      &(LineEnd / "}" / End) @Items (&"}" / End / &{ throwAtCursor(errors.createBodyItemError) })
    / argument:InlineArgument (&"}" / End / &{ throwAtCursor(errors.createInlineBlockEndError) }) { return [argument]; }
    )
    ("}" / &{ state.throwAtSpan(start, start + 1, errors.UNCLOSED_BLOCK) }) Leave
    { return buildBody(state, start, range().end, items); }

InlineArgument
  = start:Offset name:(Identifier / &{ throwAtCursor(errors.createInlineArgumentError) }) _
    (
      Equals
    / &(["{] / Identifier) &{ state.throwAtToken(offset(), errors.NESTED_INLINE_BLOCK, start) }
    / &{ state.throwAtToken(start, errors.INCOMPLETE_BODY_ITEM) }
    )
    _ value:Expression
    { return state.createNode("argument", start, value.end, { name: normalizeString(name), value }); }

// Operators

Expression
  = condition:Operation
    branches:(
      "?" Enter _ @Expression (Colon / &{ throwAtCursor(errors.createMissingFalseBranchError) }) _ @Expression Leave
    )?
    {
      if (!branches) return condition;
      const [whenTrue, whenFalse] = branches;
      return state.createNode("conditional", condition.start, whenFalse.end, { condition, whenTrue, whenFalse });
    }

Operation
  = first:Operand rest:(@Operator _ @Operand)*
    { return rest.length ? buildBinaryExpression(state, first, rest) : first; }

Operator = &[-+*/%<>=!&|] @$("==" / "!=" / "<=" / ">=" / "&&" / "||" / [-+*%>] / "/" !"/" / !HeredocStart "<")

Operand
  = term:Term _ steps:(&[.[] @Step _)* { return steps.length ? applySteps(state, term, steps) : term; }
  / operator:$("-" / "!" !"=") Enter _ operand:Operand Leave
    { return state.createNode("unary", offset(), operand.end, { operator, operand }); }
  / &{ throwAtCursor(errors.createOperandError) } . // Never reached, but shows Peggy that an operand is not empty.

// Steps: attributes, indexes and splats

Step
  = Attribute
  / Dot _ "*" end:Offset
    steps:(
      _ @(
        Attribute
      / Dot _ &"*" &{ throwAtCursor(errors.NESTED_SPLAT) }
      / key:DottedKey { return buildLegacyIndex(state, key, end - 1); }
      )
    )*
    { return { kind: "legacySplat", start: offset(), end, steps }; }
  / key:DottedKey { return buildLegacyIndex(state, key); }
  / "[" _ "*" _ ("]" / &{ state.throwUnclosedIndex(offset(), errors.createUnclosedSplatError) })
    { return { kind: "splat", start: offset(), end: range().end }; }
  / "[" EnterBrackets _ key:Expression
    ("]" / &{ state.throwUnclosedIndex(offset(), errors.createUnclosedIndexError) }) Leave
    { return { kind: "index", start: offset(), end: range().end, key }; }

Attribute
  = Dot _ name:Identifier
    { return { kind: "attribute", start: offset(), end: range().end, name: normalizeString(name) }; }

DottedKey = Dot _ keyStart:Offset digits:Digits? { return { start: offset(), keyStart, digits }; }

// Terms

Term = NameOrCall / Quoted / Number / Tuple / Object / Parentheses / Heredoc

NameOrCall
  = start:Offset name:Identifier
    call:(
      _ &("(" / "::") nameSegments:("::" _ @(Identifier / &{ throwAtCursor(errors.createFunctionNameError) }) _)*
      ("(" / &{ throwAtCursor(errors.createOpenParenthesisError) }) EnterBrackets openEnd:Offset _
      items:(
        !")" @Expression @(End &{ state.throwAtSpan(start, openEnd, errors.UNCLOSED_CALL) } / ArgumentSeparator)
      )* ")" Leave
      {
        const operands = { arguments: items.map(([item]) => item), expandsLast: items.at(-1)?.[1] === "..." };
        const qualifiedName = [name, ...nameSegments].join("::");
        return state.createNode("call", start, range().end, { name: qualifiedName, ...operands });
      }
    )?
    { return call ?? buildNameOrKeyword(state, start, name); }

ArgumentSeparator
  = "," _
  / start:Offset @"..." _ (&")" / &{ state.throwAtToken(start, errors.ARGUMENT_AFTER_EXPANSION) })
  / &")"
  / &{ throwAtCursor(errors.createArgumentSeparatorError) }

Number = digits:Digits { return buildNumberLiteral(state, offset(), digits); }

Parentheses
  = "(" EnterBrackets _ expression:Expression (")" / &{ throwAtCursor(errors.createUnbalancedParenthesesError) }) Leave
    { return createNode("parentheses", { expression }); }

Tuple
  = start:Offset "[" EnterBrackets _
    @(
      clauses:For ("]" / &{ throwAtCursor(errors.createForEndError) }) Leave
      { return buildForExpression(state, start, range().end, clauses); }
    / items:(
        !"]" @Expression
        (
          "," _ / &"]"
        / End &{ state.throwAtSpan(start, start + 1, errors.UNCLOSED_TUPLE) }
        / &{ throwAtCursor(errors.createItemSeparatorError) }
        )
      )* "]" Leave
      { return state.createNode("tuple", start, range().end, { items }); }
    )

Object
  = start:Offset "{" EnterBrackets _
    @(
      clauses:For ("}" / &{ throwAtCursor(errors.createForEndError) }) Leave
      { return buildForExpression(state, start, range().end, clauses); }
    / &{ return state.makeNewlinesSignificant(); }
      items:(
        !"}" key:Expression
        (
          Equals / Colon
        / End &{ state.throwAtSpan(start, start + 1, errors.UNCLOSED_OBJECT) }
        / &{ throwAtCursor(errors.createKeySeparatorError) }
        )
        _ value:Expression
        (
          "," / &(LineEnd / "}")
        / End &{ state.throwAtSpan(start, start + 1, errors.UNCLOSED_OBJECT) }
        / &{ throwAtCursor(errors.createAttributeSeparatorError) }
        ) __
        { return { key: normalizeObjectKey(state, key), value }; }
      )* "}" Leave
      { return state.createNode("object", start, range().end, { items }); }
    )

For
  = loop:LoopHeader &{ return loop.collection ?? throwAtCursor(errors.expectLoopHeader("expression", loop.missing)); }
    (Colon / &{ throwAtCursor(errors.createForColonError) }) _
    first:Expression second:("=>" _ @Expression)? ellipsis:(@Offset "..." _)? condition:("if" WordEnd @Expression)?
    { return { loop, first, second, ellipsis, condition }; }

// On an error, returns `missing` for the caller to report: expressions and directives have different summaries.
LoopHeader
  = "for" WordEnd
    @(
      keyName:(@Identifier _ "," _)?
      @(
        valueName:Identifier _ collection:("in" WordEnd @Expression)?
        { return collection ? { keyName: keyName ?? undefined, valueName, collection } : { missing: "in" }; }
      / "" { return { missing: "name" }; }
      )
    )

// Templates

Quoted
  = '"' text:$QuotedRun? '"' { return createNode("literal", { value: normalizeString(text) }); }
  / '"' template:NewTemplate (segment:(QuotedText / Sequence) { template.add(segment); })*
    end:Offset ('"' / &{ throwAtCursor(errors.UNCLOSED_STRING) })
    { return template.finish(offset(), end, end + 1); }

Heredoc
  = header:HeredocStart template:NewTemplate
    (
      segment:(@line:Line !{ return isHeredocTerminator(input, line.start, line.value, header.marker); } / Sequence)
      { template.add(segment); }
    )*
    end:Offset ([^\r\n]+ / &{ throwAtCursor(errors.createUnclosedHeredocError(header.marker)) })
    {
      if (header.flush) template.removeIndentation();
      return template.finish(offset(), end, range().end);
    }

HeredocStart = "<<" flush:"-"? marker:Identifier LineBreak { return { flush, marker }; }

NewTemplate = "" { return new TemplateBuilder(state, offset()); }

QuotedText
  = text:$(QuotedRun / "\\" @[^\r\n] / Sigil)+
    { return { kind: "text", start: offset(), end: range().end, value: decodeQuoted(state, offset(), text) }; }

// Strip markers and the removal of indentation both work on one line at a time.
Line
  = text:$((LineRun / !SigilNearLineEnd @Sigil)+ (LineBreak / SigilNearLineEnd)? / LineBreak / SigilNearLineEnd)
    { return { kind: "text", start: offset(), end: range().end, value: decodeUnquoted(text) }; }

// If "$" or "%" is the second-to-last character of a line, Terraform ends the token before the line break. A strip
// marker on the line after "100%\r\n" therefore leaves the "\r".
SigilNearLineEnd = [$%] [\0-z|-\x7f] &LineBreak

// In a template file, Terraform treats everything from a carriage return with no line feed as literal text.
TextFromBareReturn
  = text:$("\r" &{ return moveCursor(input.length); })
    { return { kind: "text", start: offset(), end: range().end, value: decodeUnquoted(text) }; }

QuotedRun = @[^"\\$%\r\n] &{ return skipPattern(/[^"\\$%\r\n]*/y); }

LineRun = @[^$%\r\n] &{ return skipPattern(/[^$%\r\n]*/y); }

Sigil = "$${" / "%%{" / @[$%] !"{"

Sequence
  = sigil:[$%] "{" EnterBrackets stripsBefore:"~"? _
    content:(&{ return sigil === "%"; } @Directive / Interpolation)
    terminator:$("~"? "}")? Leave
    { return { start: offset(), end: range().end, stripsBefore: !!stripsBefore, terminator, ...content }; }

Interpolation = expression:Expression { return { kind: "interpolation", expression }; }

Directive
  = "if" WordEnd condition:Expression { return { kind: "if", condition }; }
  / loop:LoopHeader &{ return loop.collection ?? throwAtCursor(errors.expectLoopHeader("directive", loop.missing)); }
    { return { kind: "for", loop }; }
  / kind:$("else" / "endif" / "endfor") WordEnd { return { kind }; }
  / &{ throwAtCursor(errors.createDirectiveKeywordError) }

// Tokens

Identifier
  = $(
      ([a-zA-Z_] / [\p{ID_Start}]u) &{ return skipPattern(/[\w-]*/y); }
      (&[^\0-\x7f] &{ return skipPattern(/[\p{IDC}-]*/uy); })?
    )

WordEnd = ![\p{ID_Continue}-]u _

Digits = $([0-9] &{ return skipPattern(NUMBER_TAIL); })

Equals = "=" ![=>]

Colon = ":" !":"

Dot = "." !".."

End = !.

LineBreak = "\r"? "\n"

// Used only as a lookahead after `_`, which stops at a line comment only if a newline terminates it.
LineEnd = LineBreak / "#" / "//"

// Whitespace and comments, including newlines where they are not significant.
_ = &{ return moveCursor(skipTrivia(input, offset(), state.ignoresNewlines)); }

// Whitespace, comments and newlines.
__ = &{ return moveCursor(skipTrivia(input, offset(), true)); }

// Offsets and nesting levels. These rules consume no input.

Offset = "" { return offset(); }

Enter = &{ return state.enterNesting(offset()); }

EnterBrackets = &{ return state.enterNesting(offset(), true); }

EnterBlock = &{ return state.enterNesting(offset(), false); }

Leave = &{ return state.leaveNesting(); }
