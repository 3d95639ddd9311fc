"""Every difference between releases, by name. Nothing else compares version numbers."""

from __future__ import annotations

from typing import overload

Version = tuple[int, int, int]
TERRAFORM, OPENTOFU = "terraform", "opentofu"
_FORK: Version = (1, 6, 0)


def _version(text: str) -> Version:
    major, minor, patch = [*map(int, text.split(".")), 0][:3]
    return major, minor, patch


class Since:
    """The first release of each engine that has a feature. OpenTofu inherits what Terraform had at the fork."""

    def __init__(self, terraform: str | None, opentofu: str | None = None) -> None:
        self.first = {TERRAFORM: _version(terraform)} if terraform else {}
        if opentofu:
            self.first[OPENTOFU] = _version(opentofu)
        elif terraform and self.first[TERRAFORM] <= _FORK:
            self.first[OPENTOFU] = _FORK

    def holds(self, engine: str, version: Version) -> bool:
        return engine in self.first and version >= self.first[engine]

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, features: None, owner: type) -> Since: ...
    @overload
    def __get__(self, features: Features, owner: type) -> bool: ...
    def __get__(self, features: Features | None, owner: type) -> Since | bool:
        if features is None:
            return self
        answer = features.__dict__[self.name] = features.supports(self)
        return answer


class Features:
    """What one release supports: `features.refinements` is a bool, `Features.refinements` is its row."""

    def __init__(self, engine: str, version: Version) -> None:
        self.engine = engine
        self.version = version

    def supports(self, feature: Since) -> bool:
        return feature.holds(self.engine, self.version)

    newer_than_measured = Since("1.16", "1.12")

    # Files and syntax
    hcl2 = Since("0.12")
    tofu_files = Since(None, "1.8")
    resource_for_each = Since("0.12.6")
    module_repetition = Since("0.13")
    module_depends_on = Since("0.13")
    provider_source = Since("0.13")
    variable_validation = Since("0.13")
    sensitive_values = Since("0.14")
    stable_language = Since("1.0")
    remote_workspace_name = Since("1.1")
    nullable = Since("1.1")
    moved_blocks = Since("1.1")
    conditions = Since("1.2")
    optional_attributes = Since("1.3")
    terraform_data = Since("1.4")
    check_blocks = Since("1.5")
    import_blocks = Since("1.5")
    import_expressions = Since("1.6")
    import_for_each = Since("1.7", "1.7")
    removed_blocks = Since("1.7", "1.7")
    removed_lifecycle = Since("1.7", "1.10")
    provider_functions = Since("1.8", "1.7")
    validation_references = Since("1.9", "1.9")
    ephemeral_values = Since("1.10", "1.11")
    source_variables = Since("1.15", "1.8")
    provider_for_each = Since(None, "1.9")
    output_types = Since("1.15")
    provider_source_tolerated = Since("0.12.26")
    configuration_aliases = Since("0.15")
    cloud_block = Since("1.1")
    state_encryption = Since(None, "1.7")
    import_identity = Since("1.12", "1.12")
    actions = Since("1.14")
    deprecation_notices = Since("1.15", "1.10")
    tight_negation = Since("0.14.1")

    # Declarations
    destroy_references_refused = Since("0.13")
    escape_blocks = Since("0.15.4")
    parentheses_noticed = Since("0.15")
    quoted_types_removed = Since("0.15")
    vendor_provisioners_removed = Since("0.15")
    experiments_refused = Since("1.3")
    old_backends_removed = Since("1.3")
    provider_meta_constant = Since("1.3")
    repeated_attributes_refused = Since("1.7", "1.7")
    import_targets_checked = Since("1.7", "1.7")
    passed_by_outer_name = Since("1.7")
    empty_import_id_refused = Since("1.7")
    moves_between_types = Since("1.8", "1.10")
    reserved_addresses = Since("1.10")
    imports_in_modules = Since("1.15")
    const_variables = Since("1.15")
    nested_deprecations = Since("1.15")
    root_deprecations_refused = Since("1.15")
    newer_blocks_need_base = Since(None, "1.7")
    backend_variables = Since(None, "1.8")
    prereleases_refused = Since("1.3")
    required_version_ignored = Since(None, "1.12")

    # Lifecycle
    ignore_changes_wildcard_removed = Since("0.15")
    replace_triggered_by = Since("1.2")
    lifecycle_enabled = Since(None, "1.11")
    lifecycle_destroy = Since("1.16", "1.12")
    prevent_destroy_variables = Since(None, "1.12")

    # Evaluation
    unknown_set_length = Since("0.14")
    refinements = Since("1.6")
    short_circuit = Since("1.12", "1.10")
    try_function = Since("0.12.20")
    try_looks_at_result = Since("1.6")
    conditional_keeps_all_marks = Since("1.10", "1.10")
    unknowns_keep_marks = Since("1.10", "1.10")
    filter_of_unknown_checked = Since("1.10", "1.10")
    equality_of_untyped = Since("0.13")
    expansion_of_untyped = Since("0.13")
    untyped_elements_refused = Since("0.13")
    untyped_elements_take_type = Since("0.14")
    untyped_beside_lists_refused = Since("1.3")
    splat_of_null_is_empty = Since("0.14")
    splat_of_unknown_is_unknown = Since("1.1")
    empty_conversion_keeps_type = Since("0.13")
    unknown_conversion_keeps_type = Since("1.3.5")
    index_of_unknown_object = Since("1.13")
    sensitive_provider_attributes = Since("0.15")

    sensitive_dynamic_blocks = Since("1.10", "1.9")
    ephemeral_count = Since(None, "1.11")

    # The plan
    outputs_drop_sensitive_flag = Since("1.8")
    outputs_regain_sensitive_flag = Since("1.13")
    data_read_during_plan = Since("0.13")
    data_waits_for_references = Since("0.14")
    outputs_found_by_evaluation = Since("0.13")
    whole_call_waits_for_module = Since("0.13")
    resources_typed_in_validation = Since("0.13")
    for_each_unknown_before_elements = Since("0.13")
    unused_arguments_evaluated = Since("0.12")
    null_outputs_keep_type = Since("0.14")
    for_each_type_before_unknown = Since("1.7", "1.7")
    validation_excuses_unknown_keys = Since(None, "1.6")
    for_each_refuses_empty_set = Since(None, "1.11")
    depends_on_sees_keys = Since("1.7")
    output_depends_on_checked = Since("0.13")
    import_needs_only_keys = Since(None, "1.7")
    exact_targets = Since("0.12")
    data_with_conditions_waits = Since("1.2")

    # Functions
    jsonencode_of_null = Since("0.13")
    substr_of_no_length = Since("0.13")
    contains_sees_unknown = Since("0.13")
    merge_of_partly_known = Since("0.13")
    set_functions_take_untyped = Since("0.13")
    template_checks_names = Since("0.12.21")
    cidr_big_numbers = Since("0.13")
    lookup_in_partly_known = Since("0.14")
    negative_element_refused = Since("0.14")
    merge_of_nulls_is_empty = Since("0.14.3")
    coalescelist_skips_null = Since("0.14.3")
    exact_sum = Since("0.15")
    list_and_map_removed = Since("0.15")
    functions_keep_marks_in_place = Since("0.15.2")
    flatten_sees_untyped = Since("1.0.1")
    formatlist_sees_untyped = Since("1.0.5")
    exact_ceil_and_floor = Since("1.0.2")
    cidrnetmask_refuses_ipv6 = Since("1.2")
    conversion_types_null = Since("1.2")
    flatten_keeps_null_list = Since("1.2.8")
    yaml_null_document = Since("1.4")
    untyped_null_skips_call = Since("1.6")
    nonsensitive_of_plain_value = Since("1.7", "1.7")
    json_short_escapes = Since("1.8", "1.9")
    regex_short_names = Since("1.8", "1.9")
    templatestring_gives_string = Since("1.9")
    yaml_strict_numbers = Since("1.10", "1.9")
    conversion_of_unknown_keeps_mark = Since("1.10")
    negative_element_of_list = Since("1.10", "1.10")
    negative_element_of_tuple = Since("1.12", "1.10")
    format_of_untyped = Since("1.12", "1.10")
    issensitive_of_unknown = Since("1.10", "1.11")
    contains_null = Since("1.16")
    yaml_merges_sequences = Since("1.16", "1.12")
