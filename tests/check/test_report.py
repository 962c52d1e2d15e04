import json

from pacgeo.check import report


def test_a_finding_has_its_rule_and_its_end(check):
    verdict = check("有 [three\nhundred](=n) 个，共 42 个", "n = 2")
    keys = ("rule", "line", "column", "end_line", "end_column")
    findings = json.loads(report.as_json([verdict]))["findings"]
    assert [tuple(map(each.get, keys)) for each in findings] == [
        ("stale", 1, 3, 2, 13),
        ("untied", 2, 18, 2, 20),
    ]
