"""What generated configurations may fail to show.

A provider can fill in a computed attribute during a plan only through `ResourceDiff.SetNew` (the older SDK), or a
default, plan modifier or `ModifyPlan` (the framework). These tables follow the callers of those in each provider.
"""

# Derived from an argument or from the provider's settings, on every type that has them.
ALWAYS_KNOWN = {
    "aws": {"tags_all"},
    "google": {"effective_annotations", "effective_labels", "terraform_labels"},
}

# Filled in under some condition. Never certain, whatever the plans showed.
FILLED_IN = {
    "aws_acm_certificate": "domain_validation_options subject_alternative_names",
    "aws_appstream_stack": "application_settings",
    "aws_autoscaling_group": "launch_template mixed_instances_policy",
    "aws_batch_compute_environment": "compute_resources",
    "aws_chime_voice_connector": "aws_region",
    "aws_cloudcontrolapi_resource": "schema",
    "aws_cloudwatch_log_delivery": "s3_delivery_configuration",
    "aws_dataexchange_revision_assets": "finalized",
    "aws_ebs_volume_copy": "iops size throughput volume_type",
    "aws_elasticache_replication_group": "automatic_failover_enabled",
    "aws_lightsail_certificate": "subject_alternative_names",
    "aws_lightsail_lb_certificate": "subject_alternative_names",
    "aws_m2_deployment": "id",
    "aws_route53domains_domain": "billing_contact",
    "aws_s3_directory_bucket": "data_redundancy",
    "aws_sns_topic_subscription": "filter_policy_scope",
    "aws_sqs_queue": "kms_data_key_reuse_period_seconds",
    "aws_timestreaminfluxdb_db_cluster": "db_storage_type deployment_type",
    "azurerm_cdn_frontdoor_firewall_policy": (
        "captcha_cookie_expiration_in_minutes js_challenge_cookie_expiration_in_minutes"
    ),
    "azurerm_kusto_cluster": "language_extension language_extensions",
    "azurerm_log_analytics_workspace": "local_authentication_disabled local_authentication_enabled",
    "azurerm_postgresql_flexible_server": "storage_tier",
    "google_bigquery_dataset": "default_collation",
    "google_bigquery_table": "schema",
    "google_bigtable_instance": "cluster",
    "google_compute_attached_disk": "zone",
    "google_compute_subnetwork": "secondary_ip_range",
    "google_container_cluster": "autopilot_privileged_admission enable_intranode_visibility networking_mode node_pool",
    "google_container_node_pool": "network_config",
    "google_endpoints_service": "config_id",
    "google_service_account": "email member",
    "google_sql_database_instance": "node_count",
    "google_storage_bucket_acl": "role_entity",
    "google_storage_object_acl": "role_entity",
    "helm_release": "manifest resources version",
    "kubernetes_manifest": "object",
}

# The first major version that fills them in, where earlier ones were measured not to.
FILLED_IN_SINCE = {"google_service_account": 6}
