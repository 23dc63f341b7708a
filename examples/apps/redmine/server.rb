# Bundler drops from the load path whatever Redmine's Gemfile lacks, as it does WEBrick.
require 'webrick'
webrick = $LOAD_PATH.grep(/webrick/)
require './config/environment'
$LOAD_PATH.concat(webrick)
require 'rack/handler/webrick'

unless User.exists?(login: 'alice')
  alice = User.new(firstname: 'Alice', lastname: 'Example', mail: 'alice@example.test')
  alice.login = 'alice'
  alice.password = ENV.fetch('APP_PASSWORD')
  alice.save!
end

Rack::Handler::WEBrick.run(Rails.application, Host: '127.0.0.1', Port: Integer(ENV.fetch('PORT')))
