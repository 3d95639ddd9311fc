"""Resources of other providers than null, and what may be read of each, by sort.

`@` stands for the resource's address, and `<string>` for a generated string.
"""

from typing import NamedTuple

from scripts.differential.grammar import Table, table


class Kind(NamedTuple):
    type: str
    arguments: str
    reads: Table


BUILT_IN = [
    Kind("terraform_data", "", table(string="@.id ; @.id ; @.output ; @.input")),
    Kind("terraform_data", "input = <string>", table(string="@.id ; @.output ; @.input")),
    Kind("terraform_data", "triggers_replace = [<string>]", table(string="@.id", list="@.triggers_replace")),
]
RANDOM = [
    Kind("random_id", "byte_length = 2", table(string="@.id ; @.hex ; @.b64_url ; @.prefix", number="@.byte_length")),
    Kind("random_id", 'byte_length = 2\nprefix = "p-"', table(string="@.hex ; @.dec ; @.prefix")),
    Kind(
        "random_pet",
        "keepers = { a = <string> }",
        table(string="@.id ; @.separator", number="@.length", map="@.keepers"),
    ),
    Kind("random_string", "length = 2", table(string="@.result ; @.id", number="@.min_upper", bool="@.special")),
    Kind("random_integer", "min = 1\nmax = 3", table(string="@.id", number="@.result ; @.max")),
    Kind("random_shuffle", 'input = ["a", "b"]', table(list="@.result ; @.input", number="@.result_count")),
    Kind("random_uuid", "", table(string="@.result ; @.id", map="@.keepers")),
]
AWS = [
    Kind(
        "aws_vpc",
        'cidr_block = "10.0.0.0/16"',
        table(
            string="@.id ; @.arn ; @.cidr_block ; @.instance_tenancy",
            bool="@.enable_dns_support ; @.enable_dns_hostnames",
        ),
    ),
    Kind(
        "aws_s3_bucket",
        'bucket = "b-1"\ntags = { a = "x" }',
        table(string="@.id ; @.arn ; @.bucket", map="@.tags ; @.tags_all", bool="@.force_destroy"),
    ),
    Kind(
        "aws_sqs_queue",
        "",
        table(string="@.url ; @.arn ; @.name ; @.kms_master_key_id", number="@.delay_seconds", bool="@.fifo_queue"),
    ),
    Kind("aws_route53_zone", 'name = "a.test"', table(string="@.zone_id ; @.name", list="@.name_servers")),
    Kind("aws_kms_key", "", table(string="@.key_id ; @.arn ; @.policy ; @.key_usage", bool="@.is_enabled")),
    # These are built on the plugin framework, and the others on the older SDK.
    Kind(
        "aws_vpc_security_group_ingress_rule",
        'security_group_id = null_resource.a.id\nip_protocol = "-1"\ncidr_ipv4 = "10.0.0.0/8"',
        table(string="@.id ; @.arn ; @.security_group_id ; @.description", number="@.from_port"),
    ),
    Kind(
        "aws_cloudwatch_log_delivery_source",
        'name = "a"\nlog_type = "b"\nresource_arn = "arn:aws:s3:::b"',
        table(string="@.arn ; @.service ; @.name", map="@.tags"),
    ),
]
