<?php
define('WP_INSTALLING', true);
require './wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

if (!is_blog_installed()) {
    wp_install('Blog', 'alice', 'alice@example.test', false, '', getenv('APP_PASSWORD'));
}
