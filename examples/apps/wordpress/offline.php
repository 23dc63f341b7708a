<?php
// No request to the internet, no mail, and no avatars from Gravatar.
add_filter('pre_http_request', fn () => new WP_Error('offline', 'This site is for tests.'));
add_filter('pre_wp_mail', '__return_true');
add_filter('pre_option_show_avatars', '__return_zero');
